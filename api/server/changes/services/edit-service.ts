import { isDeepStrictEqual } from 'node:util';
import { groupName, parseGroupName, RESERVED_BUT_UNUSED } from '#model/groups/group-names.ts';
import { MOST_SERVICES, removedLevels, type ServiceEdit } from '#model/services/service-rules.ts';
import {
  findService,
  type Service,
  type ServiceDetails,
  type ServiceEntry,
  serviceLabel,
} from '#model/services/services.ts';
import { conflict, notFound } from '#server/base/refusal.ts';
import type { Settings } from '#server/base/settings.ts';
import { isLeftOutBySettings, urlInSettings } from '#server/base/site.ts';
import type { Change, Reader } from '#server/core/change.ts';
import { serviceVersions } from '#server/store/services/catalogue.ts';
import { findClient } from '#server/store/services/clients.ts';
import { deleteServiceFromGroups, type Withdrawal } from '#server/store/services/service-holders.ts';
import { claimsOnGroupIds, nameWithSuffix } from '#server/store/site/claims.ts';
import { removeClient } from './clients.ts';
import { storeService } from './store-service.ts';

const NEW_SERVICE = {
  description: '',
  icon: 'app',
  url: '',
  subscription: 'open',
  levels: [],
} satisfies Partial<ServiceDetails>;

const suffixesOf = ({ levels }: Pick<ServiceDetails, 'levels'>): string[] =>
  levels.map(({ suffix }) => suffix);
const detailsOf = ({ is_offered: _offered, ...details }: ServiceEntry): ServiceDetails => details;

/** The service, if a site admin can change it or its single sign-on now. */
export function offeredService({ site, settings }: Reader, id: Service): ServiceEntry {
  const service = findService(site, id);
  if (!service) throw notFound();
  refuseLeftOut(settings, id);
  if (!service.is_offered) throw conflict(`${service.label} is retired.`);
  return service;
}

function refuseLeftOut(settings: Settings, id: Service): void {
  if (isLeftOutBySettings(settings, id))
    throw conflict(`GATEHOUSE_SERVICES leaves out ${id}. Add it there first.`, 'id');
}

/** A group with the service's id would own the directory group that lets people in to it. */
async function refuseTakenId({ db, site }: Change, id: Service): Promise<void> {
  if (site.services.length >= MOST_SERVICES)
    throw conflict(`A site can have at most ${MOST_SERVICES} services.`);
  const namesake = site.services.find(({ label }) => label.toLowerCase() === id);
  if (namesake) throw conflict(`The service ${namesake.id} has this name.`, 'id');
  const [claim] = (await claimsOnGroupIds(db, [id])).get(id) ?? [];
  if (claim?.by === 'request') throw conflict(`An open request asks for a group with the ID ${id}.`, 'id');
  if (claim) throw conflict(`The group ${claim.holder} has this ID.`, 'id');
}

/** Whoever holds a name with that suffix already would get the level by it. */
async function refuseTakenSuffix({ db, site }: Change, id: Service, suffix: string): Promise<void> {
  const { slot, suffix: spelled } = parseGroupName(groupName('', suffix), site);
  if (slot && findService(site, slot))
    throw conflict(`${serviceLabel(slot, site)} has the suffix ${spelled}.`, 'levels');
  if (slot || (suffix.toLowerCase() === RESERVED_BUT_UNUSED && id !== 'jenkins'))
    throw conflict(`The suffix ${suffix} is reserved.`, 'levels');
  const name = await nameWithSuffix(db, suffix);
  if (name)
    throw conflict(
      `The permission group ${name} exists or is requested, so ${suffix} cannot be a level.`,
      'levels',
    );
}

function refuseReordering(before: string[], after: string[]): void {
  const kept = before.filter((suffix) => after.includes(suffix));
  if (
    isDeepStrictEqual(
      kept,
      after.filter((suffix) => before.includes(suffix)),
    )
  )
    return;
  throw conflict('Levels cannot change places, as people would gain access that no one approved.', 'levels');
}

export function withdrawalByEdit(
  before: ServiceDetails,
  { levels, subscription }: Pick<ServiceEdit, 'levels' | 'subscription'>,
): Withdrawal {
  return {
    service: before.id,
    suffixes: suffixesOf({ levels: removedLevels(before, { levels }) }),
    ownSubscriptions: subscription === 'group',
    fromGroups: false,
  };
}

export function withdrawalByRetiring(service: ServiceDetails): Withdrawal {
  return { service: service.id, suffixes: suffixesOf(service), ownSubscriptions: true, fromGroups: true };
}

/** An edit that has been checked. What it takes away must be gone from everyone before it is saved. */
export interface CatalogueEdit {
  before: ServiceDetails;
  withdrawal: Withdrawal;
  save: () => Promise<'more' | void>;
}

/** Undefined if it would change nothing. */
export async function checkedEdit(
  change: Change,
  id: Service,
  edit: ServiceEdit,
): Promise<CatalogueEdit | undefined> {
  const { db, site, settings } = change;
  const present = findService(site, id);
  const version = (await serviceVersions(db)).get(id) ?? 0;
  if ((edit.expected_version ?? version) !== version) {
    throw edit.expected_version === 0
      ? conflict(`There is a service with the ID ${id} already.`, 'id')
      : conflict(
          'Someone else has changed this service since you opened it. Please reload the page and look again.',
        );
  }
  refuseLeftOut(settings, id);
  if (!present) await refuseTakenId(change, id);
  const fixedUrl = urlInSettings(settings, id);
  if (fixedUrl && edit.url && edit.url !== fixedUrl)
    throw conflict(`GATEHOUSE_SERVICE_URLS sets this address to ${fixedUrl}.`, 'url');

  const before = present ? detailsOf(present) : { ...NEW_SERVICE, id, label: edit.label };
  const after: ServiceDetails = {
    id,
    label: edit.label,
    description: edit.description ?? before.description,
    icon: edit.icon ?? before.icon,
    url: fixedUrl ?? edit.url ?? before.url,
    subscription: edit.subscription ?? before.subscription,
    levels: edit.levels ?? before.levels,
  };
  if (present?.is_offered && isDeepStrictEqual(before, after)) return undefined;
  const namesake = site.services.find(
    (other) => other.id !== id && [other.id, other.label.toLowerCase()].includes(after.label.toLowerCase()),
  );
  if (namesake) throw conflict(`The service ${namesake.id} has this name.`, 'label');
  refuseReordering(suffixesOf(before), suffixesOf(after));
  for (const suffix of suffixesOf(after))
    if (!suffixesOf(before).includes(suffix)) await refuseTakenSuffix(change, id, suffix);

  async function save(): Promise<void> {
    await storeService(change, after, null);
    if (present?.is_offered)
      change.audit({ action: 'service.updated', details: { service: id, before, after } });
    else change.audit({ action: 'service.added', details: { service: id, after } });
  }
  return { before, withdrawal: withdrawalByEdit(before, after), save };
}

export function checkedRetirement(change: Change, id: Service): CatalogueEdit | undefined {
  // Retiring it again changes nothing, so a script may repeat the call.
  if (findService(change.site, id)?.is_offered === false && !isLeftOutBySettings(change.settings, id))
    return undefined;
  const service = offeredService(change, id);
  async function save(): Promise<'more' | undefined> {
    if ((await findClient(change.db, id)) && (await removeClient(change, id))) return 'more';
    const groups = await deleteServiceFromGroups(change.db, id);
    await storeService(change, service, change.now);
    change.audit({ action: 'service.retired', details: { service: id, groups } });
    return undefined;
  }
  return { before: service, withdrawal: withdrawalByRetiring(service), save };
}
