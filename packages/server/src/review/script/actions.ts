/** Sends what a button asks for. Each key presses a button, so the two cannot differ. */
export const ACTIONS = `
/** By the time of a second press, another button may stand where the first was. */
const SECOND_PRESS_MS = 700;

/** The actions under way, by their ids, each with what to do if it succeeds. */
const awaited = new Map();
let lastPress = -Infinity;
let toastTimer;

function say(text, tone) {
  clearTimeout(toastTimer);
  $('toast').className = tone;
  $('toast').firstElementChild.textContent = text;
  if (tone === 'good') toastTimer = setTimeout(() => say('', ''), 6000);
}

function showResults(results) {
  for (const [id, onSuccess] of awaited) {
    const result = results.find((one) => one.id === id);
    if (result?.text === null) continue;
    awaited.delete(id);
    if (result) say(result.text, result.tone);
    if (result && result.tone !== 'bad') onSuccess();
  }
}

function ask(dialog) {
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === 'yes')));
}

function confirmed({ question, detail, verb }) {
  $('confirm-question').textContent = question;
  $('confirm-detail').textContent = detail;
  $('confirm-yes').firstChild.textContent = verb + ' ';
  return ask($('confirm'));
}

async function post({ path, seen }, body, onSuccess = () => {}) {
  const headers = { Prefer: 'respond-async', ...(seen && { 'If-Match': seen }) };
  try {
    const reply = await fetch(path, { method: 'POST', headers, body: body && JSON.stringify(body) });
    const { error, action } = await reply.json();
    if (error) say(error, 'bad');
    else awaited.set(action, onSuccess);
  } catch {
    say('The server did not answer, so this may not have been done. What you wrote is kept.', 'bad');
  }
  await sync();
}

async function press(button) {
  const request = { ...button.dataset };
  const task = shownTask;
  const draft = draftOf(task);
  if (performance.now() - lastPress < SECOND_PRESS_MS && task === press.task) return;
  if (request.action === 'continue' && !hasWords(draft)) return $('words').focus();
  if (request.question && !(await confirmed(request))) return;
  if (request.action === 'add' && !(await ask($('add')))) return;
  lastPress = performance.now();
  press.task = task;
  say('', '');
  if (request.action === 'add') {
    const form = $('add').querySelector('form');
    return post(request, Object.fromEntries(new FormData(form)), () => form.reset());
  }
  if (request.action !== 'continue') return post(request);
  const sent = { text: draft.text, comments: written(draft) };
  document.activeElement.blur();
  await post(request, sent, () => {
    // Whatever was typed meanwhile has not been sent.
    if (draft.text === sent.text) draft.text = '';
    draft.comments = draft.comments.filter((one) => !sent.comments.includes(one));
    saveDrafts();
    showDraft(false);
  });
}

function step(items, current, by) {
  const at = items.indexOf(current);
  return items[at === -1 ? 0 : at + by];
}

function moveInQueue(by) {
  const shown = rows().filter((row) => !row.parentElement.hidden);
  const row = step(shown, shown.find(({ dataset }) => dataset.id === selected), by);
  if (!row) return;
  history.replaceState(null, '', row.hash);
  select(row.dataset.id);
  row.focus({ preventScroll: true });
}

function moveInDiff(by) {
  const current = document.querySelector('.cursor');
  const line = step(diffLines().filter((one) => one.nodeName !== 'SPAN'), current, by);
  if (!line) return;
  current?.classList.remove('cursor');
  line.classList.add('cursor');
  line.closest('details').open = true;
  line.scrollIntoView({ block: 'center' });
}

const KEYS = {
  j: () => moveInQueue(1),
  k: () => moveInQueue(-1),
  n: () => moveInDiff(1),
  p: () => moveInDiff(-1),
  l: () => {
    if (!document.querySelector('.cursor')) moveInDiff(1);
    const line = document.querySelector('.cursor');
    if (line) commentOn(line);
  },
  c: () => $('words').focus(),
  '/': () => $('find').focus(),
};

function pressKey(key, within) {
  const button = within.querySelector('button[aria-keyshortcuts="' + CSS.escape(key) + '"]');
  // Until the next task is shown, the buttons are still those of the last.
  if (selected === shownTask) button?.click();
  return button !== null;
}

addEventListener('keydown', (event) => {
  const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
  const dialog = document.querySelector('dialog[open]');
  const isTyping = target.matches('textarea, input');
  if (isTyping && key === 'Enter' && (ctrlKey || metaKey))
    return dialog ? dialog.querySelector('[value=yes]').click() : pressKey('s', document);
  if (isTyping && !dialog && (key === 'Escape' || (key === 'Enter' && target === $('find')))) return target.blur();
  if (isTyping || ctrlKey || metaKey || altKey) return;
  if (!dialog && Object.hasOwn(KEYS, key)) {
    event.preventDefault();
    KEYS[key]();
  } else if (!repeat && pressKey(key, dialog ?? $('app'))) event.preventDefault();
});

addEventListener('click', (event) => {
  const button = event.target.closest('button');
  if (button?.dataset.action && event.detail < 2) press(button);
  if (button?.id === 'show-keys') $('keys').showModal();
  if (button?.id === 'dismiss') say('', '');
  if (button?.value === 'no') button.closest('dialog').close();
});

sync();
`;
