/** What the page does beyond HTML and CSS: copy a command, and unfold the task that a link names. */
export const SCRIPT = `
function reveal(id) {
  const task = document.getElementById(id);
  if (!task?.matches('.task')) return;
  if (task.offsetParent === null) document.getElementById('show-all').checked = true;
  task.open = true;
  task.scrollIntoView();
  task.querySelector('summary').focus({ preventScroll: true });
}

async function copy(button) {
  const code = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = 'Copied';
    setTimeout(() => (button.textContent = 'Copy'), 1500);
  } catch {
    getSelection().selectAllChildren(code);
  }
}

addEventListener('click', (event) => {
  const target = event.target.closest('[data-copy], [data-task], a[href^="#task-"]');
  if (!target) return;
  event.preventDefault();
  if (target.matches('[data-copy]')) copy(target);
  else reveal(target.dataset.task ?? target.hash.slice(1));
});
addEventListener('hashchange', () => reveal(location.hash.slice(1)));
reveal(location.hash.slice(1));
`;
