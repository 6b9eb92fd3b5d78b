# For `promtool test rules`. Each case lists every alert that fires, so it also shows that the others keep quiet.
rule_files: [../../deploy/monitoring/alerts.yaml]
tests:
  - name: A busy hour, with a short outage, a burst, a lost webhook and someone else's dead target, wakes nobody
    interval: 30s
    input_series:
      - {series: 'up{instance="a"}', values: 1x10 0 0 1x100}
      - {series: 'up{instance="not ours"}', values: 0x120}
      - {series: 'cardtable_process_errors_total{instance="a"}', values: 3x10 0x110}
      - {series: cardtable_process_out_of_descriptors, values: 0x120}
      - {series: cardtable_store_up, values: 1x9 0 1x110}
      - {series: cardtable_gateway_service_nodes, values: 2x9 0 2x110}
      - {series: 'cardtable_rule_failures_total{game="pesten"}', values: 0x120}
      - {series: 'cardtable_call_failures_total{reason="OVERLOADED"}', values: 0x10 500x110}
      - {series: 'cardtable_call_failures_total{reason="TOKEN_INVALID"}', values: 0+9x120}
      - {series: cardtable_gateway_overloaded_total, values: 0x10 500x110}
      - {series: 'cardtable_call_seconds_bucket{method="MakeMove",le="0.25"}', values: 0+999x120}
      - {series: 'cardtable_call_seconds_bucket{method="MakeMove",le="1.0"}', values: 0+1000x120}
      - {series: 'cardtable_call_seconds_bucket{method="MakeMove",le="+Inf"}', values: 0+1000x120}
      - {series: 'cardtable_call_seconds_bucket{method="GetView",le="+Inf"}', values: 0+1000x120}
      - {series: 'cardtable_webhooks_total{outcome="delivered"}', values: 0+50x120}
      - {series: 'cardtable_webhooks_total{outcome="retried"}', values: 0+1x120}
      - {series: 'cardtable_outbox_backlog{consumer="roll-calls"}', values: 5000x120}
    promql_expr_test:
      - {expr: 'count_over_time(ALERTS{alertstate="firing"}[1h])', eval_time: 55m, exp_samples: []}
  - name: The first failure is enough
    interval: 1m
    input_series:
      - {series: cardtable_process_errors_total, values: 0 0 1}
      - {series: 'cardtable_rule_failures_total{game="pesten"}', values: 0 0 1}
      - {series: cardtable_process_out_of_descriptors, values: 0 0 1}
    promql_expr_test:
      - expr: &firing count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 2m
        exp_samples:
          - {labels: '{alertname="CardtableErrorLogged"}', value: 1}
          - {labels: '{alertname="CardtableRulesFailed"}', value: 1}
          - {labels: '{alertname="CardtableOutOfDescriptors"}', value: 1}
    alert_rule_test:
      - alertname: CardtableRulesFailed
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: warning, game: pesten}
            exp_annotations: {summary: The rules of pesten have a fault. The log has its place.}
  - name: An outage
    interval: 1m
    input_series:
      - {series: 'up{instance="a"}', values: 1 0x9}
      - {series: 'cardtable_process_errors_total{instance="a"}', values: 0 stale}
      - {series: cardtable_store_up, values: 1 0x9}
      - {series: cardtable_gateway_service_nodes, values: 2 0x9}
    promql_expr_test:
      - expr: *firing
        eval_time: 4m
        exp_samples:
          - {labels: '{alertname="CardtableNodeDown"}', value: 1}
          - {labels: '{alertname="CardtableStoreDown"}', value: 1}
          - {labels: '{alertname="CardtableGatewayCutOff"}', value: 1}
  - name: Trouble that lasts
    interval: 1m
    input_series:
      - {series: 'cardtable_call_failures_total{reason="OVERLOADED"}', values: 0+5x20}
      - {series: cardtable_gateway_overloaded_total, values: 0+5x20}
      - {series: 'cardtable_call_seconds_bucket{method="MakeMove",le="0.25"}', values: 0+95x20}
      - {series: 'cardtable_call_seconds_bucket{method="MakeMove",le="1.0"}', values: 0+100x20}
      - {series: 'cardtable_call_seconds_bucket{method="MakeMove",le="+Inf"}', values: 0+100x20}
      - {series: 'cardtable_webhooks_total{outcome="delivered"}', values: 0x20}
      - {series: 'cardtable_webhooks_total{outcome="retried"}', values: 0+9x20}
      - {series: 'cardtable_outbox_backlog{consumer="webhooks"}', values: 900+200x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="CardtableServiceOverloaded"}', value: 1}
          - {labels: '{alertname="CardtableGatewayOverloaded"}', value: 1}
          - {labels: '{alertname="CardtableMovesSlow"}', value: 1}
          - {labels: '{alertname="CardtableWebhooksFailing"}', value: 1}
          - {labels: '{alertname="CardtableOutboxBacklog"}', value: 1}
