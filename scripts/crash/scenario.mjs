// A workflow with parallel edits, a fallback and two fix loops, on agents written in sh.
import { ScratchProject } from '../scratch-project.mjs';

// Like a real agent, each looks at the tree and does only what is not yet done. It pauses half-way,
// so that a kill can find its work incomplete, and logs its stage and which round it believes it is.
const AGENT = String.raw`#!/bin/sh
case $2 in *rejected*) round=2 ;; *) round=1 ;; esac
[ "$1" = review ] && grep -q final joined.txt && round=2
echo "$1 $round" >> "$HOME/calls"
case $1 in
  planner) sleep 0.05; echo "the plan" ;;
  limited) echo partial > half.txt; sleep 0.05; echo "Error: 429 Too Many Requests" >&2; exit 1 ;;
  left)
    sed 's/^first$/first, by left/' shared.txt > shared.new && mv shared.new shared.txt
    sleep 0.1
    echo "left $round" > left.txt; echo done ;;
  right)
    [ -f old.txt ] && mv old.txt 'new name.txt'
    sleep 0.15
    sed 's/^last$/last, by right/' shared.txt > shared.new && mv shared.new shared.txt
    printf '\000\377\001' > image.bin; echo done ;;
  spare) rm -f doomed.txt; sleep 0.05; echo whole > half.txt; echo done ;;
  join)
    cat left.txt half.txt PLAN.md notes.txt > joined.txt
    sleep 0.05
    [ $round = 2 ] && echo final >> joined.txt
    echo done ;;
  review) sleep 0.05; [ $round = 2 ] && echo "VERDICT: PASS" || echo "VERDICT: FAIL" ;;
esac
`;

const tool = (name) => [name, { command: ['agent', name, '{prompt}'] }];
const afterPlan = { depends_on: ['planner'] };

const CONFIG = {
  defaults: { track_changes: true },
  tools: Object.fromEntries(
    ['planner', 'limited', 'left', 'right', 'spare', 'join', 'review'].map(tool),
  ),
  workflows: {
    default: {
      stages: [
        { id: 'planner', tool: 'planner', output_file: 'PLAN.md' },
        { id: 'left', tool: 'left', ...afterPlan, checks: ['grep -q 2 left.txt'], on_reject: {} },
        { id: 'right', tool: 'right', ...afterPlan },
        { id: 'spare', tool: 'limited', fallback_tools: ['spare'], ...afterPlan },
        { id: 'join', tool: 'join', depends_on: ['left', 'right', 'spare'] },
        {
          id: 'review',
          tool: 'review',
          role: 'reviewer',
          checks: [{ type: 'verdict' }],
          on_reject: { retry_from: 'join' },
        },
      ],
    },
  },
};

/** A repository with staged, unstaged and untracked work of the user's. */
export function createScenario() {
  const box = new ScratchProject();
  box.install('agent', AGENT);
  box.write('../home/calls', '');
  box.write('cli-router.yaml', CONFIG);
  box.write('shared.txt', 'first\n2\n3\n4\n5\n6\n7\nlast\n');
  for (const name of ['old', 'doomed', 'mine']) box.write(`${name}.txt`, `${name}\n`);
  box.commitAll();
  box.write('mine.txt', 'staged\n');
  box.git('add', 'mine.txt');
  box.write('mine.txt', 'staged, then edited\n');
  box.write('notes.txt', 'untracked\n');
  return box;
}
