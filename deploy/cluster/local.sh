#!/bin/sh
# Three nodes and two replicas on this machine, until Ctrl-C. See docs/people.md.
#   deploy/cluster/local.sh FOLDER [FIRST_PORT]
set -eu
folder=${1:?name a folder for the keys and the data}
port=${2:-4221}

if [ ! -e "$folder/operator.json" ]; then
    proactive people setup --folder "$folder" \
        "127.0.0.1:$port" "127.0.0.1:$((port + 1))" "127.0.0.1:$((port + 2))" >/dev/null
fi

started=
trap 'kill $started 2>/dev/null || true; wait' EXIT
trap 'exit 0' INT TERM
for node in "$folder"/node-?; do
    proactive people node "$node" 2>>"$node/log" &
    started="$started $!"
done
for number in 1 2; do
    PROACTIVE_HOME="$folder/replica-$number" proactive up --config "$folder/replica.toml" &
    started="$started $!"
done
echo "Enrol somebody with: proactive people enrol NAME --folder $folder"
wait
