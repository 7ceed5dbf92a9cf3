# One person's bus, agents and rewards, with Prometheus and Grafana. The other services need a
# desktop. From the repository's root:
#   export BUS_TOKEN=$(openssl rand -hex 16) GRAFANA_PASSWORD=…
#   docker compose -f deploy/compose.yaml up --build --detach
#   PROACTIVE_NATS__URL=nats://$BUS_TOKEN@127.0.0.1:4222 PROACTIVE_NATS__ROLE=desktop proactive up
# Prometheus is then at 127.0.0.1:9090, and Grafana at 127.0.0.1:3000. The containers have no
# language model unless PROACTIVE_MODEL__BASE_URL names one that they can reach. Add any other
# setting below, as a variable.
# For several people, use cluster/: here one token opens everything.
name: proactive

include:
  - monitoring/compose.yaml

x-replica: &replica
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    PROACTIVE_NATS__URL: nats://${BUS_TOKEN:?set BUS_TOKEN to a long random word}@bus:4222
    PROACTIVE_NATS__ROLE: replica # it takes the time zone, eagerness and language from the desktop
    PROACTIVE_MODEL__BASE_URL: ${PROACTIVE_MODEL__BASE_URL:-none}
    PROACTIVE_MODEL__NAME: ${PROACTIVE_MODEL__NAME:-}
    PROACTIVE_MODEL__API_KEY: ${PROACTIVE_MODEL__API_KEY:-}
  volumes:
    - cache:/cache
  depends_on:
    - bus
  restart: unless-stopped
  deploy:
    replicas: 2

services:
  bus:
    image: nats:2
    command: [--config, /etc/nats/nats.conf, --store_dir, /data, --port, "4222", --auth, "${BUS_TOKEN}"]
    volumes:
      - ./nats.conf:/etc/nats/nats.conf:ro
      - bus:/data
    ports:
      - 127.0.0.1:4222:4222 # it has no TLS, so reach it from elsewhere through a tunnel
    restart: unless-stopped
  agent:
    <<: *replica
    command: [run, agent]
  reward:
    <<: *replica
    command: [run, reward]

volumes:
  bus:
  cache:
