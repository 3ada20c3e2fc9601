/** @import { Session } from '@deepseek-ai/dsh-session' */
/** @import { SkillEvent } from './skill-events.js' */
/** @import { WorkerApi } from './worker-api.js' */
import { eventsOf } from './releases.js'
import { skillUse } from './skill-events.js'

const LARGEST_BATCH = 500

/** Sends one session's skill events. What cannot be sent waits for the next flush. */
export class Reporter {
  #session
  #from
  #warn
  #read = 0
  #count = 0
  /** @type {number | undefined} */
  #turn
  /** @type {SkillEvent[]} */
  #unsent = []
  #sending = Promise.resolve()

  /**
   * @param {Session} session
   * @param {number} from The first seq to report.
   * @param {(message: string) => void} warn
   */
  constructor(session, from, warn) {
    this.#session = session
    this.#from = from
    this.#warn = warn
  }

  /** Never rejects: a late report is no reason to stop a worker. @param {WorkerApi} api */
  flush(api) {
    this.#sending = this.#sending
      .then(() => this.#send(api))
      .catch((error) =>
        this.#warn(
          `${this.#unsent.length} skill events of ${this.#session.id} are not reported yet. ` +
            error.message,
        ),
      )
    return this.#sending
  }

  /** @param {WorkerApi} api */
  async #send(api) {
    this.#collect()
    while (this.#unsent.length) {
      const batch = this.#unsent.slice(0, LARGEST_BATCH)
      await api.report(batch)
      this.#unsent.splice(0, batch.length)
    }
  }

  #collect() {
    const log = eventsOf(this.#session)
    for (const event of log.slice(this.#read)) {
      if (event.type === 'turn/start') this.#turn = event.data.turn
      const use = skillUse(event, log)
      if (!use) continue
      // The same call gets the same id after a resume.
      // A seq would not do: migrating a log renumbers it.
      const id = `dsh:${this.#session.id}:${(this.#count += 1)}`
      if (event.seq >= this.#from)
        this.#unsent.push({ id, ...use, at: new Date(event.time).toISOString(), turn: this.#turn })
    }
    this.#read = log.length
  }
}
