#!/bin/sh
# The stand-in agent in claude's stream format, with conversations that can be resumed.
id=$(date +%s)-$(grep -c . "$NOTES/calls")-${PWD##*/}
while [ $# -gt 0 ]; do
  case $1 in
    --resume) id=$2 ;;
    --safe-mode) echo '{"type":"result","subtype":"success","result":"OK"}'; exit ;;
  esac
  shift
done
cat >> "$NOTES/$id.talk"
echo '{"type":"system","subtype":"init","session_id":"'"$id"'","model":"stand-in"}'
exec 3>&1
answer=$(agent claude coder "$(cat "$NOTES/$id.talk")") || exit
printf '{"type":"result","subtype":"success","result":"%s"}\n' "$(echo "$answer" | awk '{ printf "%s\\n", $0 }')"
