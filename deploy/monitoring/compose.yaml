# Prometheus and Grafana, for a compose project with services named `agent` and `reward`.
services:
  prometheus:
    image: prom/prometheus:v2.42.0
    volumes:
      - ./prometheus-compose.yml:/etc/prometheus/prometheus.yml:ro
      - ./alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    ports:
      - 127.0.0.1:9090:9090
    restart: unless-stopped
  grafana:
    image: grafana/grafana:11.6.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set GRAFANA_PASSWORD for the user admin}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./grafana/datasource.yml:/etc/grafana/provisioning/datasources/proactive.yml:ro
      - ./grafana/provider.yml:/etc/grafana/provisioning/dashboards/proactive.yml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/proactive.json:ro
    ports:
      - 127.0.0.1:3000:3000
    restart: unless-stopped

volumes:
  prometheus:
