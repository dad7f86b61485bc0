import * as v from 'valibot';
import { servicesMap } from '#map/services.ts';
import { serviceIdField } from '#model/services/service-rules.ts';
import { findService } from '#model/services/services.ts';
import type { AdministeredService } from '#model/services/single-sign-on.ts';
import { AMR } from '#model/sign-in/methods.ts';
import type { ProvedBy } from '#model/sign-in/proofs.ts';
import { onlyForPeople } from '#server/approvals/accounts/refuse-obstacle.ts';
import { cancelRequestsForRetiredLevels } from '#server/approvals/groups/requests-for-retired-levels.ts';
import type { CallBase } from '#server/auth/call.ts';
import { notFound, parseOrRefuse } from '#server/base/refusal.ts';
import { isLeftOutBySettings, urlInSettings } from '#server/base/site.ts';
import {
  issueClientSecret,
  refuseChangedClient,
  removeClient,
  updateClient,
} from '#server/changes/services/clients.ts';
import {
  type CatalogueEdit,
  checkedEdit,
  checkedRetirement,
  offeredService,
  withdrawalByEdit,
  withdrawalByRetiring,
} from '#server/changes/services/edit-service.ts';
import { type Progress, withdrawFromSome } from '#server/changes/services/withdraw-service.ts';
import type { Reader } from '#server/core/change.ts';
import type { Change, Core } from '#server/core/change.ts';
import { namedAccount } from '#server/handlers/accounts/named-account.ts';
import { type Handlers, OK } from '#server/handlers/handler.ts';
import { inSteps } from '#server/handlers/in-steps.ts';
import { providerValues } from '#server/oidc/addresses.ts';
import { claimsOf, obstacleFor } from '#server/oidc/claims.ts';
import { accessOf } from '#server/store/access/person.ts';
import { accountNeedsSecondFactor } from '#server/store/access/second-factor.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { asPage, fold, wordsOf } from '#server/store/db/search.ts';
import { serviceVersions } from '#server/store/services/catalogue.ts';
import { allClients, findClient } from '#server/store/services/clients.ts';
import { lossesBy } from '#server/store/services/service-holders.ts';
import { factorsOf } from '#server/store/sign-in/factors.ts';

async function presentCatalogue(call: Core): Promise<AdministeredService[]> {
  const { db, site, settings } = call;
  // The versions first, so that an edit in between makes a form look stale, and never fresh.
  const versions = await serviceVersions(db);
  await call.catalogue.refresh(db);
  const clients = await allClients(db);
  return site.services.map((service) => {
    const { id } = service;
    const client = clients.find((each) => each.service === id);
    return {
      ...service,
      version: versions.get(id) ?? 1,
      is_left_out: isLeftOutBySettings(settings, id),
      is_url_fixed: urlInSettings(settings, id) !== undefined,
      client: client ? { client_id: id, secret_created: client.secret_created_at, ...client.settings } : null,
    };
  });
}

/** This node's next call sees the edit, without waiting for its next look. */
async function editCatalogue(
  call: CallBase<unknown, unknown>,
  check: (change: Change) => CatalogueEdit | undefined | Promise<CatalogueEdit | undefined>,
): Promise<typeof OK> {
  const progress: Progress = {};
  await inSteps(call, async (change) => {
    const edit = await check(change);
    if (!edit) return undefined;
    return (
      (await withdrawFromSome(change, edit.before, edit.withdrawal, progress)) ??
      (await cancelRequestsForRetiredLevels(change, edit.withdrawal.suffixes)) ??
      edit.save()
    );
  });
  await call.catalogue.refresh(call.db);
  return OK;
}

/** How the account signs in, when it starts with its own method. */
async function usualProofOf(reader: Reader, account: AccountRow): Promise<ProvedBy> {
  if (!(await accountNeedsSecondFactor(reader, account.id))) return account.authentication_type;
  const [strongest = 'app'] = await factorsOf(reader.db, account.id);
  return `token+${strongest}`;
}

export const servicesHandlers: Handlers<typeof servicesMap> = {
  async listServices(call) {
    const words = wordsOf(call.input.term);
    const found = (await presentCatalogue(call)).filter(({ id, label }) =>
      words.every((word) => fold(id, label).includes(word)),
    );
    return asPage(found.slice(call.input.start_index), call.input);
  },

  async getService(call) {
    const service = (await presentCatalogue(call)).find(({ id }) => id === call.input.id);
    if (!service) throw notFound();
    return { ...service, provider: providerValues(call.settings) };
  },

  saveService(call) {
    // Here, and not in the map, where a path that breaks a rule is answered with "Not found".
    const { id } = parseOrRefuse(v.object({ id: serviceIdField }), call.input);
    return editCatalogue(call, (change) => checkedEdit(change, id, call.input));
  },

  retireService: (call) => editCatalogue(call, (change) => checkedRetirement(change, call.input.id)),

  async previewServiceLosses(call) {
    await call.catalogue.refresh(call.db);
    const service = offeredService(call, call.input.id);
    return lossesBy(
      call,
      call.input.retire ? withdrawalByRetiring(service) : withdrawalByEdit(service, call.input),
    );
  },

  createClient: ({ input: { id, expected, ...settings }, change: open }) =>
    open(async (change) => {
      const service = offeredService(change, id);
      await refuseChangedClient(change, id, expected);
      return { ...OK, client_id: id, client_secret: await issueClientSecret(change, service, settings) };
    }),

  updateClient: ({ input: { id, expected, ...settings }, change: open }) =>
    open(async (change) => {
      await refuseChangedClient(change, id, expected);
      await updateClient(change, id, settings);
      return OK;
    }),

  async removeClient(call) {
    await inSteps(call, (change) => removeClient(change, call.input.id));
    return OK;
  },

  async previewClaims(call) {
    const { id, username } = call.input;
    if (!findService(call.site, id)) throw notFound();
    const account = await namedAccount(call.db, username);
    if (account.kind === 'service') throw onlyForPeople(account);
    return {
      claims: await claimsOf(
        call,
        account,
        id,
        await accessOf(call, account.id),
        await findClient(call.db, id),
      ),
      amr: AMR[await usualProofOf(call, account)],
      obstacle: (await obstacleFor(call, account, id)) ?? null,
    };
  },
};
