# Changes to the scanner's default policy, so that what it cannot read does not pass.
policy_name: skillhold
severity_overrides:
  - {rule_id: UNANALYZABLE_BINARY, severity: HIGH, reason: It was not read.}
  - {rule_id: OVERSIZED_FILE, severity: HIGH, reason: It may not have been read.}
rule_scoping:
  # By default, files under docs/, references/ and the like may be unreadable, and skip some rules.
  doc_path_indicators: []
