import { addAccount } from '#test/support/personas.ts';
import { applyAs } from '#test/support/scenes/arrange.ts';
import { type AccessRow, anyoneSignedIn, only } from './row.ts';

export const erasureRows: AccessRow[] = [
  {
    entry: 'eraseAccount',
    async arrange({ site, username }) {
      await addAccount(site, { username, status: 'closed' });
      return { input: { username, comment: 'Why' } };
    },
    expected: only('siteAdmin'),
  },
  {
    entry: 'eraseApplication',
    async arrange({ site, username }) {
      const id = await applyAs(site, username);
      await site.db.updateTable('requests').set({ status: 'denied' }).where('id', '=', id).execute();
      return { input: { id, comment: 'Why' } };
    },
    expected: only('siteAdmin'),
  },
  { entry: 'downloadOwnData', expected: anyoneSignedIn },
  { entry: 'downloadOwnActivity', expected: anyoneSignedIn },
];
