/** Sends what a button asks for. Each key presses a button, so the two cannot differ. */
export const ACTIONS = `
/** The actions under way, by their task or the backlog, each with its id and what to do if it succeeds. */
const awaited = new Map();
const BACKLOG = Symbol();
let toastTimer;

function say(text, tone) {
  clearTimeout(toastTimer);
  $('toast').className = tone;
  $('toast').firstElementChild.textContent = text;
  if (tone === 'good') toastTimer = setTimeout(() => say('', ''), 6000);
}

function showResults(results) {
  for (const [subject, { id, onSuccess }] of awaited) {
    const result = results.find((one) => one.id === id);
    if (id === undefined || result?.text === null) continue;
    awaited.delete(subject);
    if (result) say(result.text, result.tone);
    if (result && result.tone !== 'bad') onSuccess();
  }
}

function ask(dialog) {
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onsubmit = () => resolve(true);
    // This event comes late, when the dialog may be open again for another question.
    dialog.onclose = () => dialog.open || resolve(false);
  });
}

function confirmed({ question, detail, verb }) {
  $('confirm-question').textContent = question;
  $('confirm-detail').textContent = detail;
  $('confirm-yes').firstChild.textContent = verb + ' ';
  return ask($('confirm'));
}

async function post({ path, seen, subject }, body, onSuccess = () => {}) {
  const headers = { Prefer: 'respond-async', ...(seen && { 'If-Match': seen }) };
  const unanswered = { error: 'The server did not answer, so this may not have been done. What you wrote is kept.' };
  say('', '');
  awaited.set(subject, {});
  const { error, action } = await call(path, { method: 'POST', headers, body: body && JSON.stringify(body) })
    .then((reply) => reply.json())
    .catch(() => unanswered);
  if (error) {
    awaited.delete(subject);
    say(error, 'bad');
  } else awaited.set(subject, { id: action, onSuccess });
  await sync();
}

async function press(button) {
  const subject = $('actions').contains(button) ? shownTask : BACKLOG;
  const request = { ...button.dataset, subject };
  const draft = draftOf(shownTask);
  // In both cases the button is about to go, so it may not do what the user has in mind.
  if (awaited.has(subject)) return say('Your last action is still under way.', 'warn');
  if (subject !== BACKLOG && subject !== selected) return say('The task is still loading, so nothing was done.', 'warn');
  if (request.action === 'continue' && !hasWords(draft)) return $('words').focus();
  if (request.question && !(await confirmed(request))) return;
  if (request.action === 'add') {
    const form = $('add').querySelector('form');
    if (await ask($('add'))) await post(request, Object.fromEntries(new FormData(form)), () => form.reset());
    return;
  }
  if (request.action !== 'continue') return post(request);
  const sent = { text: draft.text, comments: written(draft) };
  document.activeElement.blur();
  await post(request, sent, () => {
    // Whatever was typed meanwhile has not been sent.
    if (draft.text === sent.text) draft.text = '';
    draft.comments = draft.comments.filter((one) => !sent.comments.includes(one));
    saveDrafts();
    showDraft();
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
  button?.click();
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
