import { IS_LINUX } from '../platform.js';
import { GRACE_SECONDS } from './end-groups.js';
import { PS_WITH_ENVIRONMENT } from './ps.js';

// Some builds of busybox's grep stop at the first NUL without -z, and the others have no -z.
const MARKED_GROUPS_FROM_PROC = `
  for file in $(for z in z ''; do grep -lsF$z "$text" /proc/[0-9]*/environ; done); do
    read -r stat <"\${file%environ}stat" && set -- \${stat##*) } && echo "$3"
  done`;

const MARKED_GROUPS_FROM_PS = `
  ps ${PS_WITH_ENVIRONMENT} -o pgid= -o command= | while read -r group rest; do
    case $rest in *"$text"*) echo "$group" ;; esac
  done`;

/**
 * `endGroups` for when Node is gone. The first line of input is the marker's text, and each later
 * one lists the groups that are running. The input ends when the router does, however it dies.
 *
 * It takes two empty rounds to stop, because a process shows no environment while it is in `exec`.
 * `kill -SIGNAL -GROUP` is the one spelling that dash, bash and busybox all report truly.
 */
export const WATCHDOG_SCRIPT = `
read -r text || exit
while read -r line; do groups=$line; done

marked_groups() {${IS_LINUX ? MARKED_GROUPS_FROM_PROC : MARKED_GROUPS_FROM_PS}
}

sleep ${GRACE_SECONDS} & grace=$!
empty_rounds=0 forced_rounds=0
while [ $empty_rounds -lt 2 ] && [ $forced_rounds -lt 10 ]; do
  [ "$grace" ] && kill -0 $grace || grace= forced_rounds=$((forced_rounds + 1))
  alive=
  for group in $groups $(marked_groups); do
    [ "$group" -gt 1 ] || continue
    case "$alive " in *" $group "*) continue ;; esac
    case "$asked " in *" $group "*) signal=0 ;; *) signal=TERM asked="$asked $group" ;; esac
    [ "$grace" ] || signal=KILL
    kill -$signal "-$group" && alive="$alive $group"
  done
  groups=$alive
  if [ "$alive" ]; then empty_rounds=0; else empty_rounds=$((empty_rounds + 1)); fi
  [ $empty_rounds -eq 2 ] || sleep 0.05
done
[ "$grace" ] && kill $grace
`;
