bundles:
  everything:
    description: All but the skill that is on demand.
    skills: [{type: pack, id: kit, except: [han, labels]}]
agents:
  coder:
    extends: triager
    skills: [{type: bundle, id: everything}, {type: skill, id: han, pack: kit, onDemand: true}]
    skillsRemove: [unheard-of]
    mcpServers: [{id: github}, {id: tracker, required: false}]
    tools: {required: [read], denied: [shell]}
capabilities:
  global:
    skills: [{type: skill, id: labels}]
  stages:
    review: {skills: [{type: skill, id: wide}]}
synonyms:
  - [database, 数据库]
