apiVersion: 1
providers:
  - name: proactive
    type: file
    options:
      path: /etc/grafana/dashboards
