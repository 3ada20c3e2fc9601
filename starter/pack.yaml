version: "1"
description: Five short skills, so that a first delegation needs no upload.
agents:
  starter:
    description: A general worker with the five starter skills.
    skills:
      - type: pack
        id: starter
