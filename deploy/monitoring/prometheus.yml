# One machine, whose settings have `metrics.first_port = 9470`. If it leaves a service out, drop
# that here, and from ProactiveServiceMissing in alerts.yml.
#   prometheus --config.file=deploy/monitoring/prometheus.yml --web.listen-address=127.0.0.1:9090
# In Grafana, import grafana/dashboard.json. To be told of alerts, add your own Alertmanager.
# Backlog and lag are 0 between two messages, so query them with max_over_time.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: proactive
    honor_labels: true # some metrics name their service themselves
    static_configs:
      - { targets: ["127.0.0.1:9470"], labels: { service: sensor } }
      - { targets: ["127.0.0.1:9471"], labels: { service: agent } }
      - { targets: ["127.0.0.1:9472"], labels: { service: reward } }
      - { targets: ["127.0.0.1:9473"], labels: { service: notifier } }
      - { targets: ["127.0.0.1:9474"], labels: { service: executor } }
      - { targets: ["127.0.0.1:9475"], labels: { service: memory } }
