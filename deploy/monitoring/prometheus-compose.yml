# Replicas in containers. Compose gives each service's name one address for every replica.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: proactive
    honor_labels: true # some metrics name their service themselves
    dns_sd_configs:
      - { names: [agent], type: A, port: 9471 }
      - { names: [reward], type: A, port: 9472 }
    relabel_configs:
      - { source_labels: [__meta_dns_name], target_label: service }
