# Name this file under rule_files in Prometheus's configuration.
groups:
  - name: cardtable
    rules:
      - alert: CardtableNodeDown
        # Whatever your job is called: a target is ours if it has had our metrics within the hour.
        expr: up == 0 and on (job, instance) last_over_time(cardtable_process_errors_total[1h])
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer its scrapes."
      - alert: CardtableStoreDown
        expr: cardtable_store_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "The store, or one of its shards, takes no writes from {{ $labels.instance }}. Its log says why."
      - alert: CardtableGatewayCutOff
        expr: cardtable_gateway_service_nodes == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "The gateway {{ $labels.instance }} reaches no service node."
      - alert: CardtableOutOfDescriptors
        expr: cardtable_process_out_of_descriptors == 1
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} refuses new connections. Raise its limit on open files."
      - alert: CardtableErrorLogged
        expr: increase(cardtable_process_errors_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has logged an error."
      - alert: CardtableRulesFailed
        expr: sum by (job, game) (increase(cardtable_rule_failures_total[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "The rules of {{ $labels.game }} have a fault. The log has its place."
      # These two outlast their windows, so that the refusals of one deploy or one burst wake nobody.
      - alert: CardtableServiceOverloaded
        expr: sum by (job) (rate(cardtable_call_failures_total{reason="OVERLOADED"}[2m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Service nodes turn calls away. Add some.
      - alert: CardtableGatewayOverloaded
        expr: sum by (job) (rate(cardtable_gateway_overloaded_total[2m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Gateways turn calls away. Add some.
      - alert: CardtableMovesSlow
        expr: histogram_quantile(0.99, sum by (job, le) (rate(cardtable_call_seconds_bucket{method="MakeMove"}[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One move in a hundred takes over 250 ms. Look at the store, or add service nodes.
      - alert: CardtableWebhooksFailing
        expr: |
          sum by (job) (rate(cardtable_webhooks_total{outcome="retried"}[10m]))
            > sum by (job) (rate(cardtable_webhooks_total{outcome="delivered"}[10m]))
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Most calls to the webhook receiver fail.
      - alert: CardtableOutboxBacklog
        # Roll calls and widenings are timers, so their number grows with the players and is no backlog.
        expr: max by (job, consumer) (cardtable_outbox_backlog{consumer!~"roll-calls|widening"}) > 1000
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Over 1,000 messages wait in the outbox for {{ $labels.consumer }}."
