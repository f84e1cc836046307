/** What the page does beyond HTML and CSS: copy a command, and unfold or filter for what a link names. */
export const SCRIPT = `
function follow() {
  const id = location.hash.slice(1);
  const card = document.getElementById(id.replace(/^only-/, ''));
  const only = id.startsWith('only-') && card && [...card.querySelectorAll('.links a')].map((link) => link.hash);
  for (const task of document.querySelectorAll('.task')) task.hidden = only ? !only.includes('#' + task.id) : false;
  document.getElementById('only')?.toggleAttribute('hidden', !only);
  const all = document.getElementById('show-all');
  if (all && (only || card?.offsetParent === null)) all.checked = true;
  if (only) return document.getElementById('tasks').scrollIntoView();
  if (!card?.matches('.task, .need, .change')) return;
  card.closest('details')?.setAttribute('open', '');
  card.scrollIntoView();
  (card.querySelector(':scope > summary') ?? card).focus({ preventScroll: true });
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

addEventListener('click', ({ target }) => {
  if (target.matches('[data-copy]')) copy(target);
  // The place that a link leaves gets an address, so that Back returns to it.
  const from = target.closest('a')?.closest('.need, .change');
  if (from) history.replaceState(null, '', '#' + from.id);
  const task = target.closest('[data-task]')?.dataset.task;
  if (task) location.hash = task;
});
addEventListener('hashchange', follow);
follow();
`;
