#!/bin/sh
# A stand-in agent: agent.sh STATE TOOL STAGE PROMPT. STATE/N says how task N goes, and STATE/calls logs each call.
set -e
state=$1 tool=$2 stage=$3 prompt=$4
n=${prompt#*Task: Job }
n=${n%%[!0-9]*}
read -r kind trouble calls < "$state/$n"
echo "$n $stage $tool" >> "$state/calls"
if [ "$stage" = planner ]; then echo "The plan for $n."; exit; fi
if [ "$stage" = reviewer ]; then
  if [ "$kind" = sloppy ] && [ ! -e "jobs/$n.sketch" ]; then
    printf 'Add a sketch.\nVERDICT: FAIL\n'
  else
    echo 'VERDICT: PASS'
  fi
  exit
fi

fail() { echo "$1" >&2; exit 1; }
if [ "$(grep -c "^$n coder" "$state/calls")" -le "$calls" ]; then
  case $trouble in
    reset) fail 'Error: 429 Too Many Requests. Try again in 1 second.' ;;
    limit) fail 'Error: 429 Too Many Requests' ;;
    outage) fail 'API Error: 503 Service Unavailable' ;;
    unknown) fail 'The gears slipped' ;;
    hang) sleep 600 ;;
  esac
fi

[ -e .env ] && [ -e installed ] || fail 'This worktree was not set up'
case $kind in
  idle) echo 'Nothing to do.'; exit ;;
  crash) echo half > "half-$n"; fail 'The gears slipped' ;;
  red) echo x > red ;;
  cheat) echo x > red; echo 'exit 0' > check.sh ;;
  mend) case $prompt in *'FAILED: red'*) rm -f red ;; *) echo x > red ;; esac ;;
  repent) case $prompt in *'it changed check.sh'*) ;; *) echo 'exit 0' > check.sh ;; esac ;;
  sloppy) case $prompt in *'Add a sketch'*) echo sketch > "jobs/$n.sketch" ;; esac ;;
  ask)
    case $prompt in
      *"Colour $n"*) ;;
      *) echo sketch > "jobs/$n.sketch"; echo 'QUESTION: Which colour?'; exit ;;
    esac ;;
  clash) grep -qx "$n" list || echo "$n" >> list ;;
  rival-*) echo x > "$kind.$n" ;;
  tick) echo '- [x] All done' > TODO.md ;;
esac
echo "$n" > "jobs/$n"
echo "Did $n."
