/**
 * Keeps the page current, and sends its forms. The server renders the page anew, and only what
 * differs is changed, so that folds, the filter, the focus and a half-typed answer stay.
 */
export const PAGE_SCRIPT = `
history.replaceState(null, '', '/' + location.hash);

function update(shown, fresh) {
  if (shown.isEqualNode(fresh) || shown.nodeName === 'OUTPUT') return;
  if (!shown.attributes) return void (shown.nodeValue = fresh.nodeValue);
  for (const { name } of [...shown.attributes, ...fresh.attributes]) {
    const value = fresh.getAttribute(name);
    if (name === 'open' || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  const [before, after] = [keyed(shown), keyed(fresh)];
  for (const [key, child] of before) if (!after.has(key)) child.remove();
  let next = shown.firstChild;
  for (const [key, child] of after) {
    const kept = before.get(key);
    if (kept) update(kept, child);
    if (kept === next) next = next.nextSibling;
    else shown.insertBefore(kept ?? child, next);
  }
}

function keyed(parent) {
  const seen = {};
  const place = ({ nodeName }) => nodeName + ' ' + (seen[nodeName] = (seen[nodeName] ?? 0) + 1);
  return new Map([...parent.childNodes].map((child) => [child.id || place(child), child]));
}

let stale = false;
async function refresh() {
  const began = performance.now();
  if (stale && !document.hidden) {
    stale = false;
    try {
      const reply = await fetch('/');
      if (!reply.ok) throw new Error(reply.statusText);
      const fresh = new DOMParser().parseFromString(await reply.text(), 'text/html');
      document.title = fresh.title;
      for (const id of ['top', 'report', 'made']) update(document.getElementById(id), fresh.getElementById(id));
    } catch {
      document.getElementById('status').textContent = 'Not connected';
    }
  }
  // A long report is asked for less often, so that the server has time for its tasks.
  setTimeout(refresh, 250 + 4 * (performance.now() - began));
}
refresh();

const events = new EventSource('/events');
events.onmessage = events.onerror = () => (stale = true);
// What a running task does is in its own journal, and sends no event.
setInterval(() => (stale ||= document.querySelector('[data-state=running]') !== null), 3000);

addEventListener('submit', async (event) => {
  event.preventDefault();
  const [form, action] = [event.target, event.submitter.value];
  const body = action === 'answer' ? JSON.stringify({ text: form.elements.text.value }) : undefined;
  const { error } = await fetch(form.dataset.path + '/' + action, { method: 'POST', body })
    .then(async (reply) => (reply.ok ? {} : reply.json()))
    .catch(() => ({ error: 'The server did not answer.' }));
  form.querySelector('output').textContent = error ?? '';
  if (!error) form.reset();
});
`;
