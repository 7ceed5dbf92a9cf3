# promtool test rules alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: a healthy hour, with one slow moment, one failed call and one restart, raises nothing
    interval: 1m
    input_series:
      - { series: 'up{job="proactive", service="agent"}', values: 1x28 0 1x30 }
      - { series: 'up{job="proactive", service="reward"}', values: 1x60 }
      - { series: 'process_start_time_seconds{job="proactive", service="agent"}', values: 5x29 9x30 }
      - { series: 'proactive_bus_connected{service="agent"}', values: 1x28 0 1x30 }
      - { series: 'proactive_lag_seconds{service="agent"}', values: 0x28 200 0x30 }
      - { series: 'proactive_backlog_messages{service="agent"}', values: 3x28 2000 3x30 }
      - { series: 'proactive_messages_total{service="agent", outcome="handled"}', values: 0+9x60 }
      - { series: 'proactive_messages_total{service="agent", outcome="invalid"}', values: 1x60 }
      - { series: 'proactive_model_calls_total{service="agent", outcome="ok"}', values: 0+1x60 }
      - { series: 'proactive_model_calls_total{service="agent", outcome="timeout"}', values: 1x20 2x39 }
      - { series: 'proactive_model_calls_total{service="executor", outcome="no_model"}', values: 0+1x60 }
      - { series: 'proactive_sensor_polls_total{outcome="ok"}', values: 0+12x60 }
      - { series: 'proactive_sensor_polls_total{outcome="unreachable"}', values: 0+1x60 }
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[40m])
        eval_time: 60m
        exp_samples: []

  - name: each fault raises its alert
    interval: 1m
    input_series:
      - { series: 'up{job="proactive", service="agent"}', values: 0x30 }
      - { series: 'process_start_time_seconds{job="proactive", service="notifier"}', values: 0+60x30 }
      - { series: 'proactive_bus_connected{service="executor"}', values: 0x30 }
      - { series: 'proactive_lag_seconds{service="agent"}', values: 0+60x30 }
      - { series: 'proactive_backlog_messages{service="agent", instance="a"}', values: 600x30 }
      - { series: 'proactive_backlog_messages{service="agent", instance="b"}', values: 600x30 }
      - { series: 'proactive_messages_total{service="agent", outcome="failed"}', values: _x25 1x5 }
      - { series: 'proactive_messages_total{service="reward", outcome="invalid"}', values: 0+1x30 }
      - { series: 'proactive_model_calls_total{service="agent", outcome="timeout"}', values: 0+1x30 }
      - { series: 'proactive_model_calls_total{service="executor", outcome="unauthorized"}', values: 1x30 }
      - { series: 'proactive_sensor_polls_total{service="sensor", outcome="unreachable"}', values: 0+12x30 }
    promql_expr_test:
      - expr: count by (alertname, service) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - { labels: '{alertname="ProactiveServiceDown", service="agent"}', value: 1 }
          - { labels: '{alertname="ProactiveServiceMissing", service="reward"}', value: 1 }
          - { labels: '{alertname="ProactiveRestarting", service="notifier"}', value: 1 }
          - { labels: '{alertname="ProactiveOffTheBus", service="executor"}', value: 1 }
          - { labels: '{alertname="ProactiveFallingBehind", service="agent"}', value: 1 }
          - { labels: '{alertname="ProactiveBacklog", service="agent"}', value: 1 }
          - { labels: '{alertname="ProactiveDeadLetters", service="agent"}', value: 1 }
          - { labels: '{alertname="ProactiveDeadLetters", service="reward"}', value: 1 }
          - { labels: '{alertname="ProactiveModelFailing", service="agent"}', value: 1 }
          - { labels: '{alertname="ProactiveModelFailing", service="executor"}', value: 1 }
          - { labels: '{alertname="ProactiveSensorBlind"}', value: 1 }
