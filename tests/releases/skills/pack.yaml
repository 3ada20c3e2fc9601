description: Skills that use each part of the stored format.
aliases:
  "Triage (old)": triage
bundles:
  core:
    skills: [{type: skill, id: "Triage (old)"}]
agents:
  triager:
    systemPrompt: Sort what comes in.
    skills: [{type: bundle, id: core}]
