/** What the user has written for each task and not yet sent. It outlives a reload of the tab. */
export const DRAFTS = `
const DRAFTS_KEY = 'drafts ' + $('app').dataset.backlog;
const drafts = Object.assign(Object.create(null), JSON.parse(sessionStorage.getItem(DRAFTS_KEY)));

const draftOf = (task) => (drafts[task] ??= { text: '', comments: [] });
const written = ({ comments }) => comments.filter(({ text }) => text.trim());
const hasWords = (draft) => draft !== undefined && (draft.text.trim() !== '' || written(draft).length > 0);
const diffLines = () => [...document.querySelectorAll('#files .diff > :is(ins, del, span)')];
const boxes = new Map();

function saveDrafts() {
  sessionStorage.setItem(DRAFTS_KEY, JSON.stringify(drafts));
  showQueue(false);
  showCount();
}

function showCount() {
  const { length } = written(draftOf(shownTask));
  $('tally').textContent = length ? length + (length === 1 ? ' line comment goes' : ' line comments go') + ' with it' : '';
}

function placeOf(line) {
  const removed = line.dataset.b === undefined;
  const path = line.closest('[data-path]').dataset.path;
  return { path, line: Number(removed ? line.dataset.a : line.dataset.b), removed };
}

function isAt(comment, line) {
  const place = placeOf(line);
  return Object.keys(place).every((key) => place[key] === comment[key]);
}

/** The box is the chosen task's at once, since the user may type before that task has loaded. */
function showWords() {
  const { text } = draftOf(selected);
  if ($('words').value !== text) $('words').value = text;
}

function showDraft() {
  const draft = draftOf(shownTask);
  showWords();
  for (const [comment, box] of boxes) {
    if (draft.comments.includes(comment) && box.isConnected) continue;
    box.remove();
    boxes.delete(comment);
  }
  for (const comment of draft.comments.filter((one) => !boxes.has(one))) {
    const line = diffLines().find((one) => isAt(comment, one));
    boxes.set(comment, boxFor(comment, draft));
    // A comment whose line is gone is still sent, so it must still be seen.
    if (line) line.after(boxes.get(comment));
    else $('task').append(boxes.get(comment));
    line?.closest('details').setAttribute('open', '');
  }
  showCount();
}

function boxFor(comment, draft) {
  const box = $('comment').content.firstElementChild.cloneNode(true);
  const field = box.querySelector('textarea');
  const remove = () => {
    draft.comments = draft.comments.filter((other) => other !== comment);
    saveDrafts();
    showDraft();
  };
  box.querySelector('span').textContent = 'Comment on ' + comment.path + ':' + comment.line;
  box.querySelector('button').onclick = remove;
  field.value = comment.text;
  field.oninput = () => {
    comment.text = field.value;
    saveDrafts();
  };
  field.onkeydown = ({ key }) => {
    if (key === 'Escape' && !field.value.trim()) remove();
  };
  return box;
}

function commentOn(line) {
  if ($('composer').hidden) return;
  const { comments } = draftOf(shownTask);
  if (!comments.some((one) => isAt(one, line)))
    comments.push({ ...placeOf(line), code: line.textContent.slice(1), text: '' });
  showDraft();
  boxes.get(comments.find((one) => isAt(one, line))).querySelector('textarea').focus();
}

$('words').addEventListener('input', () => {
  draftOf(selected).text = $('words').value;
  saveDrafts();
});
$('task').addEventListener('click', ({ target }) => {
  const line = target.closest('#files .diff > :is(ins, del, span)');
  if (line && getSelection().isCollapsed) commentOn(line);
});
`;
