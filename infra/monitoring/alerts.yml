# Prometheus alert rules. Each `runbook_url` is a heading in the package's docs/runbook.md:
# put the address at which your team reads that file in front of it.
groups:
  - name: tidemark
    rules:
      - alert: TidemarkNotFresh
        expr: max by (cache) (tidemark_fresh) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "Reads of {{ $labels.cache }} are going to Postgres."
          runbook_url: docs/runbook.md#tidemarknotfresh

      - alert: TidemarkStageAtFault
        expr: min by (cache, stage) (tidemark_fault) == 1
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "The {{ $labels.stage }} stage holds {{ $labels.cache }} up."
          runbook_url: docs/runbook.md#tidemarkstageatfault

      - alert: TidemarkNotMonitored
        expr: (max by (cache) (max_over_time(tidemark_fresh[1d])) unless on (cache) tidemark_fresh) or absent(tidemark_fresh)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "No dashboard role is being scraped. The whole service may be down."
          runbook_url: docs/runbook.md#tidemarknotmonitored

      - alert: TidemarkSlotNearCap
        expr: max by (cache) (tidemark_slot_retained_bytes / tidemark_slot_cap_bytes) > 0.5
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "The slot of {{ $labels.cache }} keeps {{ $value | humanizePercentage }} of the WAL that it may."
          runbook_url: docs/runbook.md#tidemarkslotnearcap

      - alert: TidemarkUncappedSlotGrowing
        expr: max by (cache) (tidemark_slot_retained_bytes unless tidemark_slot_cap_bytes) > 5 * 2 ^ 30
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "The slot of {{ $labels.cache }} keeps {{ $value | humanize1024 }}B of WAL, and nothing caps it."
          runbook_url: docs/runbook.md#tidemarkuncappedslotgrowing

      - alert: TidemarkSlowInvalidation
        expr: histogram_quantile(0.99, sum by (cache, le) (rate(tidemark_applier_commit_to_redis_seconds_bucket[5m]))) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "One change in a hundred takes {{ $value | humanizeDuration }} to reach Redis in {{ $labels.cache }}."
          runbook_url: docs/runbook.md#tidemarkslowinvalidation

      - alert: TidemarkBadRecords
        expr: sum by (cache) (increase(tidemark_applier_bad_records_total[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: "The topic of {{ $labels.cache }} holds messages that cannot be applied."
          runbook_url: docs/runbook.md#tidemarkbadrecords

      - alert: TidemarkWrongEntries
        expr: >-
          sum by (cache, family) (increase(tidemark_audit_wrong_total[30m])) > 0
          or sum by (cache, family) (increase(tidemark_client_mismatches_total[30m])) > 0
        labels: { severity: critical }
        annotations:
          summary: "Cached entries of {{ $labels.family }} in {{ $labels.cache }} differed from Postgres."
          runbook_url: docs/runbook.md#tidemarkwrongentries

      - alert: TidemarkClientsBypassing
        expr: >-
          sum by (cache, reason) (rate(tidemark_client_bypasses_total{reason!~"asked|disabled|ambiguousKey"}[5m]))
          / on (cache) group_left sum by (cache) (rate(tidemark_client_reads_total[5m])) > 0.05
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of reads pass {{ $labels.cache }} by, for the reason {{ $labels.reason }}."
          runbook_url: docs/runbook.md#tidemarkclientsbypassing

      - alert: TidemarkReadsFailing
        expr: >-
          sum by (cache, family) (rate(tidemark_client_overloads_total[5m]) + rate(tidemark_client_load_errors_total[5m]))
          / sum by (cache, family) (rate(tidemark_client_reads_total[5m])) > 0.01
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "Reads of {{ $labels.family }} in {{ $labels.cache }} are failing, or being turned away."
          runbook_url: docs/runbook.md#tidemarkreadsfailing

      - alert: TidemarkWritesWaiting
        expr: max by (cache) (tidemark_writes_oldest_seconds) > 30
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "A queued write of {{ $labels.cache }} has waited {{ $value | humanizeDuration }} for Postgres."
          runbook_url: docs/runbook.md#tidemarkwriteswaiting

      - alert: TidemarkWritesSetAside
        expr: max by (cache) (tidemark_writes_set_aside) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} writes of {{ $labels.cache }} were rejected, and are set aside."
          runbook_url: docs/runbook.md#tidemarkwritessetaside
