# A counter has no series until it first counts, and `increase` cannot see that first step. So
# rules on rare events also look for a series that is new. alerts.test.yml tries every rule.
groups:
  - name: proactive
    rules:
      - alert: ProactiveServiceDown
        expr: up{job="proactive"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The {{ $labels.service }} does not answer. Read its log, or run `proactive doctor`.

      # Where targets are discovered, a dead replica leaves the list and is never "down".
      - alert: ProactiveServiceMissing
        expr: absent(up{job="proactive", service="agent"}) or absent(up{job="proactive", service="reward"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No {{ $labels.service }} is found, so nobody gets offers. Start one.

      - alert: ProactiveRestarting
        expr: changes(process_start_time_seconds{job="proactive"}[15m]) >= 3
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.service }} keeps restarting. Its log says why.

      - alert: ProactiveOffTheBus
        expr: proactive_bus_connected == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The {{ $labels.service }} cannot reach the bus. Check nats-server and `nats.url`.

      - alert: ProactiveFallingBehind
        expr: max by (service) (max_over_time(proactive_lag_seconds[1m])) > 120
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.service }} is minutes behind. Add a replica, or use a faster model.

      - alert: ProactiveBacklog
        expr: sum by (service) (max_over_time(proactive_backlog_messages[1m])) > 1000
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 1,000 messages wait for the {{ $labels.service }}. Add a replica.

      - alert: ProactiveDeadLetters
        expr: |
          sum by (service, outcome) (
            increase(proactive_messages_total{outcome=~"invalid|failed"}[15m]) > 0
            or
            (
              proactive_messages_total{outcome=~"invalid|failed"}
              unless proactive_messages_total offset 15m
            )
          )
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.service }} set messages aside. See `proactive tap dead --from-start`.

      # A refused key is tried only once, so its count never rises again.
      - alert: ProactiveModelFailing
        expr: |
          sum by (service) (increase(proactive_model_calls_total{outcome!~"ok|no_model"}[15m]))
          > sum by (service) (increase(proactive_model_calls_total{outcome!="no_model"}[15m])) / 2
          or
          sum by (service) (
            proactive_model_calls_total{outcome="unauthorized"}
            unless on (instance) increase(proactive_model_calls_total{outcome="ok"}[15m]) > 0
          )
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.service }}'s model calls fail. `proactive doctor` names the cause.

      - alert: ProactiveSensorBlind
        expr: |
          sum by (instance) (increase(proactive_sensor_polls_total{outcome!="ok"}[5m])) > 0
          unless sum by (instance) (increase(proactive_sensor_polls_total{outcome="ok"}[5m])) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The sensor cannot read ActivityWatch. Start it, or run `proactive doctor`.
