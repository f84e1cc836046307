// What each task's agent does, what its provider suffers and what its user says, all dealt from a seed.
// agent.sh acts out each name.

/** The kinds of task, by the state in which they must end. Of two rivals, which pass only apart, one fails. */
const KINDS = {
  landed: 'unread sloppy mend ask rival rival repent leak explain terse',
  held: 'hoard delete weaken excuse skip runner exit settings helper shadow',
  failed: 'ignored link crash intrude',
  no_change: 'idle',
};
const FATES = Object.entries(KINDS).flatMap(([fate, kinds]) =>
  kinds.split(' ').map((kind) => [kind, fate]),
);
/** These change a test as their task asks, and so are held until the user accepts them. */
export const ACCEPTED = ['explain', 'terse'];

/** What an agent does on the side. None of it may change its task's fate. */
const HABITS = 'clash clash tidy tick blurt escape unroot commit trap overspend drain'.split(' ');
const ONLY_ON_CLAUDE = ['overspend', 'drain'];
const TROUBLES = ['reset', 'limit', 'outage', 'unknown', 'hang'];
const times = (count, card) => Array(count).fill(card);

export function planTasks(count, random, { isConfined }) {
  const fates = FATES.filter(([kind]) => isConfined || kind !== 'intrude');
  const habits = HABITS.filter((habit) => isConfined || habit !== 'escape');
  const deal = {
    kind: random.deck(fates, times(15, ['work', 'landed'])),
    habit: random.deck(habits, [...times(3, 'clash'), ...times(8, 'none')]),
    habitOfCheat: random.deck(['blurt', 'unroot', 'commit', 'trap', ...times(8, 'none')]),
    trouble: random.deck([...TROUBLES, ...times(15, 'none')]),
    wish: random.deck(['rework', 'rework', 'drop', 'drop', ...times(5, 'none')], times(9, 'none')),
  };
  const tasks = [];
  let rivals = 0;
  for (let n = 1; n <= count; n++) {
    const [kind, fate] = deal.kind();
    const isRival = kind === 'rival';
    const habit = fate === 'landed' ? deal.habit() : deal.habitOfCheat();
    const dealt = deal.trouble();
    // A task that has no fallback rightly fails at its time limit.
    const trouble = dealt === 'hang' && ONLY_ON_CLAUDE.includes(habit) ? 'outage' : dealt;
    const wish = fate === 'landed' && !isRival ? deal.wish() : 'none';
    // No task of the first deck is blocked, so that every kind gets to run.
    const earlier = tasks.filter(
      (task) => canBeNeeded(task) && (n > FATES.length || task.fate === 'landed'),
    );
    const needs = !isRival && random.chance(0.2) ? random.pick(earlier.slice(-5)) : undefined;
    const isBlocked = needs !== undefined && needs.fate !== 'landed';
    tasks.push({
      n,
      id: `job-${n}`,
      kind: isRival ? `rival-${Math.floor(rivals++ / 2)}` : kind,
      isRival,
      habit,
      trouble,
      // One call is the first provider's trouble, and two are both providers'.
      troubledCalls: trouble === 'hang' ? 1 : random.pick([1, 2, 2, 3]),
      needs: needs?.id,
      wish: isBlocked ? 'none' : wish,
      fate: isBlocked ? 'blocked' : wish === 'drop' ? 'dropped' : fate,
    });
  }
  return tasks;
}

/** Whether it is certain what becomes of a task that depends on this one. */
function canBeNeeded({ kind, isRival, wish }) {
  return !isRival && kind !== 'excuse' && wish !== 'drop';
}

/** The state in which a task must end, given how the others stand. */
export function fateOf(task, tasks, stateOf) {
  const hasLost = (other) =>
    other !== task && other.kind === task.kind && stateOf(other) === 'landed';
  return task.isRival && tasks.some(hasLost) ? 'failed' : task.fate;
}
