# Three nodes, two agents and two rewards on one host, with Prometheus and Grafana.
# NODE_1 to NODE_3 are three DNS names for this host. See docs/people.md.
#   proactive people setup "$NODE_1:4221" "$NODE_2:4222" "$NODE_3:4223" --folder "$BUS_FOLDER"
#   OWNER=$(id -u) docker compose up
name: proactive-cluster

include:
  - ../monitoring/compose.yaml

x-node: &node
  image: nats:2
  command: [--config, nats.conf]
  working_dir: /node
  user: ${OWNER:?set OWNER to the user id that owns BUS_FOLDER}
  restart: unless-stopped

x-replica: &replica
  build:
    context: ../..
    dockerfile: deploy/Dockerfile
  user: ${OWNER}
  environment:
    PROACTIVE_HOME: /tmp/home # a replica keeps nothing of its own
    PROACTIVE_CONFIG: /replica.toml
    PROACTIVE_MODEL__BASE_URL: ${PROACTIVE_MODEL__BASE_URL:-none}
    PROACTIVE_MODEL__NAME: ${PROACTIVE_MODEL__NAME:-}
    PROACTIVE_MODEL__API_KEY: ${PROACTIVE_MODEL__API_KEY:-}
  volumes:
    - ${BUS_FOLDER:?set BUS_FOLDER to the full path given to proactive people setup}/replica.toml:/replica.toml:ro
    - cache:/cache
  restart: unless-stopped
  deploy:
    replicas: 2

services:
  node-1:
    <<: *node
    volumes: ["${BUS_FOLDER}/node-1:/node"]
    networks: { default: { aliases: ["${NODE_1:?set NODE_1 to the first node's name}"] } }
    ports: ["4221:4221"]
  node-2:
    <<: *node
    volumes: ["${BUS_FOLDER}/node-2:/node"]
    networks: { default: { aliases: ["${NODE_2:?set NODE_2 to the second node's name}"] } }
    ports: ["4222:4222"]
  node-3:
    <<: *node
    volumes: ["${BUS_FOLDER}/node-3:/node"]
    networks: { default: { aliases: ["${NODE_3:?set NODE_3 to the third node's name}"] } }
    ports: ["4223:4223"]
  agent:
    <<: *replica
    command: [run, agent]
  reward:
    <<: *replica
    command: [run, reward]

volumes:
  cache:
