/**
 * Keeps the page current. It polls, because a browser allows six open connections to a server, and
 * a stream for each tab would use them up. Only what differs is changed, so folds and the focus stay.
 */
export const SYNC = `
const $ = (id) => document.getElementById(id);
const linked = () => new URLSearchParams(location.hash.slice(1)).get('task');
const POLL_MS = 1000;
const EAGER_POLL_MS = 100;

let selected = linked();
let shownTask;
let versions = {};
let turn = 0;
let timer;

if ($('app').dataset.token) localStorage.setItem('token', $('app').dataset.token);
history.replaceState(null, '', '/' + location.hash);

/** The token is read each time, as another tab may have been given a new one. */
function call(path, { headers, ...options }) {
  return fetch(path, { ...options, headers: { ...headers, Authorization: 'Bearer ' + localStorage.getItem('token') } });
}

function morph(shown, fresh) {
  if (!shown.attributes) return void (shown.nodeValue = fresh.nodeValue);
  for (const { name } of [...shown.attributes, ...fresh.attributes]) {
    const value = fresh.getAttribute(name);
    if (name === 'open' || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  morphChildren(shown, fresh);
}

function morphChildren(shown, fresh) {
  const before = keyed(shown);
  const after = keyed(fresh);
  for (const [key, child] of before) if (!after.has(key)) child.remove();
  let next = shown.firstChild;
  for (const [key, child] of after) {
    while (isComment(next)) next = next.nextSibling;
    const kept = before.get(key);
    if (kept && !kept.isEqualNode(child)) morph(kept, child);
    if (kept === next) next = next.nextSibling;
    else shown.insertBefore(kept ?? child, next);
  }
}

const isComment = (node) => node?.classList?.contains('comment');

function keyed(parent) {
  const seen = {};
  const place = ({ nodeName }) => nodeName + ' ' + (seen[nodeName] = (seen[nodeName] ?? 0) + 1);
  const children = [...parent.childNodes].filter((child) => !isComment(child));
  return new Map(children.map((child) => [child.id || place(child), child]));
}

function show(page) {
  const isAnother = page.task !== shownTask;
  const focused = document.activeElement;
  selected = shownTask = page.task;
  document.title = page.title;
  if (isAnother) for (const id of ['task', 'actions']) $(id).replaceChildren();
  for (const [id, { version, html }] of Object.entries(page.regions)) {
    versions[id] = version;
    if (html === undefined) continue;
    const template = document.createElement('template');
    template.innerHTML = html;
    morphChildren($(id), template.content);
  }
  // A row that moves to another group loses the focus on the way.
  if (focused !== document.activeElement && focused?.id) $(focused.id)?.focus({ preventScroll: true });
  if (isAnother) $('task').scrollTop = 0;
  $('composer').hidden = $('actions').childElementCount === 0;
  $('words').placeholder = page.invitation;
  showQueue(isAnother);
  showDraft();
  showResults(page.results);
  tick();
}

function showQueue(shouldScroll) {
  const wanted = $('find').value.trim().toLowerCase();
  for (const row of rows()) {
    row.parentElement.hidden = !(row.textContent + row.dataset.id).toLowerCase().includes(wanted);
    row.classList.toggle('drafted', hasWords(drafts[row.dataset.id]));
    if (row.dataset.id !== selected) row.removeAttribute('aria-current');
    else {
      row.setAttribute('aria-current', 'true');
      if (shouldScroll) row.scrollIntoView({ block: 'nearest' });
    }
  }
  document.body.classList.toggle('reading', linked() !== null);
}

const rows = () => [...document.querySelectorAll('#queue a')];

function setConnection(state) {
  document.body.dataset.connection = state;
  for (const id of ['lost', 'replaced']) $(id).hidden = state !== id;
  $('app').hidden = state === 'replaced' && shownTask === undefined;
  $('locked').hidden = !$('app').hidden;
}

async function sync() {
  clearTimeout(timer);
  const mine = ++turn;
  const query = new URLSearchParams({ task: selected ?? '', known: Object.values(versions) });
  try {
    const reply = await call('/page?' + query, { signal: AbortSignal.timeout(20000) });
    const page = await reply.json();
    if (mine !== turn) return;
    setConnection(reply.status === 401 ? 'replaced' : 'open');
    if (reply.ok) show(page);
    else if (reply.status !== 401) say(page.error, 'bad');
  } catch (error) {
    if (mine !== turn) return;
    setConnection('lost');
    if (error.name !== 'TypeError' && error.name !== 'TimeoutError') reportError(error);
  }
  if (!document.hidden) timer = setTimeout(sync, awaited.size > 0 ? EAGER_POLL_MS : POLL_MS);
}

function tick() {
  if (document.body.dataset.connection !== 'open') return;
  for (const clock of document.querySelectorAll('time[data-since]')) {
    const seconds = Math.max(Math.floor((Date.now() - Date.parse(clock.dataset.since)) / 1000), 0);
    const two = (number) => String(Math.floor(number)).padStart(2, '0');
    const hours = seconds < 3600 ? '' : Math.floor(seconds / 3600) + ':';
    clock.textContent = hours + two((seconds % 3600) / 60) + ':' + two(seconds % 60);
  }
}

function select(id) {
  selected = id ?? selected;
  showQueue(true);
  showWords();
  sync();
}

addEventListener('hashchange', () => select(linked()));
document.addEventListener('visibilitychange', () => document.hidden || sync());
$('find').addEventListener('input', () => showQueue(false));
setInterval(tick, 500);
`;
