# Mends the scanner's SARIF log. $skills has the lines of each skill's SKILL.md, by its path, and
# $report is the scanner's JSON report of the folder $root.

# As the scanner writes it. jq 1.6 leaves these five as they are.
def uri: split("/") | map(@uri) | join("/")
    | gsub("(?<it>[!'()*])"; {"!": "%21", "'": "%27", "(": "%28", ")": "%29", "*": "%2A"}[.it]);

($skills | add // {}) as $texts
| ($texts | with_entries(.key |= uri)) as $texts_by_uri

# Some rules count lines from the end of the frontmatter, so look for the words that they quote.
| def mend_line:
    $texts_by_uri[.artifactLocation.uri] as $lines
    | (.region.snippet.text // "" | split("\n")[0] // "") as $words
    | if $lines and $words != "" then
        .region.startLine |= . + ($lines[. - 1:] | map(contains($words)) | index(true) // 0)
      else . end;

# The log says nothing of a skill that was skipped, or that an analyzer gave up on.
[$report[0].results[] | select(.analyzers_failed == null)
    | .skill_path + "/SKILL.md" | ltrimstr($root + "/")] as $scanned

| .runs[0].results[].locations[].physicalLocation
    |= (.artifactLocation.uri |= ltrimstr("files/") | mend_line)
| .runs[0].results += [($texts | keys) - $scanned | .[] | {
    ruleId: "NOT_SCANNED",
    level: "error",
    message: {text: "The scanner did not read all of this skill, or the download lacks it."},
    locations: [{physicalLocation: {artifactLocation: {uri: uri}}}]
  }]
