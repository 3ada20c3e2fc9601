/** @import { Catalog, FrozenSkill, Manifest, WorkerApi } from './worker-api.js' */

/** A delegation's skills as the service last told them. Only a revocation changes them. */
export class Grant {
  /** @param {WorkerApi} api @param {Manifest} manifest @param {Catalog} catalog */
  constructor(api, manifest, catalog) {
    this.api = api
    this.manifest = manifest
    this.digest = catalog.digest
    this.listed = new Set(catalog.entries.map(({ name }) => name))
  }

  /** @param {WorkerApi} api @param {Grant | undefined} earlier @param {AbortSignal} [signal] */
  static async fetch(api, earlier, signal) {
    const [manifest, catalog] = await Promise.all([
      earlier?.manifest ?? api.manifest(signal),
      api.catalog(signal),
    ])
    return new Grant(api, manifest, catalog)
  }

  /**
   * DSH lists all that the model may invoke, so that flag is off for on-demand and revoked skills.
   * @returns {FrozenSkill[]}
   */
  get skills() {
    return [...this.manifest.skills, ...this.manifest.onDemand].map(
      ({ name, description, invocation }) => ({
        name,
        description,
        invocation: {
          modelInvocable: this.listed.has(name),
          userInvocable: invocation.userInvocable,
        },
      }),
    )
  }

  get searchable() {
    return this.manifest.onDemand
      .filter(({ invocation }) => invocation.modelInvocable)
      .map(({ name }) => name)
  }
}
