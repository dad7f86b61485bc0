import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { supportedServices } from '#model/configuration.ts';
import type { Core } from '#server/core/change.ts';
import { directoryMark } from '#server/jobs/directory/reconcile.ts';
import { namesInFamily, wantedFamily, wantedPerson } from '#server/jobs/directory/wanted.ts';
import { directoryPeople } from '#server/store/access/directory-people.ts';
import { allGroupIds } from '#server/store/groups/groups.ts';
import { BASE, groupDn, personDn } from '#test/support/programs/slapd.ts';
import { type Stored, withStored } from './databases.ts';

function ldif(dn: string, attributes: Record<string, string | string[]>) {
  const lines = Object.entries(attributes).flatMap(([type, values]) =>
    [values]
      .flat()
      .filter(Boolean)
      .map((value) => `${type}:: ${Buffer.from(value).toString('base64')}\n`),
  );
  return `dn: ${dn}\n${lines.join('')}\n`;
}

async function* entries(core: Core) {
  const businessCategory = directoryMark(core.keys);
  for (const ou of ['people', 'groups'])
    yield ldif(`ou=${ou},${BASE}`, { objectClass: 'organizationalUnit', ou });
  for await (const person of directoryPeople(core.db)) {
    const { username: uid } = person;
    yield ldif(personDn(uid), {
      objectClass: 'inetOrgPerson',
      uid,
      businessCategory,
      ...wantedPerson(core, person),
    });
  }
  for (const family of [...supportedServices(core.site), ...(await allGroupIds(core.db))]) {
    const wanted = await wantedFamily(core, family);
    for (const cn of await namesInFamily(core, family)) {
      const { description = '', members = [] } = wanted.get(cn.toLowerCase()) ?? {};
      const member = [groupDn('placeholder'), ...members.map(personDn)];
      yield ldif(groupDn(cn), { objectClass: 'groupOfNames', cn, businessCategory, description, member });
    }
  }
}

/** What the directory should hold, for OpenLDAP's own loader. Over the wire, a first fill takes far longer. */
export async function writeDirectoryFile(stored: Stored) {
  const file = join(stored.folder, 'directory.ldif');
  await withStored(stored, (core) => pipeline(entries(core), createWriteStream(file)));
  return file;
}
