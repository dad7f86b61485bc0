import { Stack } from '@chakra-ui/react';
import { type ReactElement, useState } from 'react';
import { accountAdministrationApi } from '#client/account-administration.ts';
import type { Account } from '#model/accounts/account.ts';
import { SITE_ROLE_LABELS, SITE_ROLES, type SiteRole } from '#model/accounts/permissions.ts';
import { useControlFailures } from '#shared/sending/use-control-failures.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { ConfirmDialog } from '#ui/dialog.tsx';
import { Checkbox } from '#ui/forms/checkbox.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { Panel } from '#ui/panel.tsx';

const ROLE_DESCRIPTIONS: Record<SiteRole, string> = {
  'site-admin': 'Can do everything, in every group.',
  'help-desk': "Decides the site's queues and administers accounts.",
  auditor: 'Sees every queue and account, and changes nothing.',
};

export function RolesPanel({ account: { username, roles } }: { account: Account }): ReactElement {
  const [setSiteRole] = accountAdministrationApi.useSetSiteRoleMutation();
  const isOwn = username === useSession().username;
  const { failure, watch } = useControlFailures();
  const [toConfirm, setToConfirm] = useState<{ role: SiteRole; granted: boolean }>();
  return (
    <Panel title="Site roles">
      <Stack gap="3">
        {SITE_ROLES.map((role) => (
          <Checkbox
            key={role}
            label={SITE_ROLE_LABELS[role]}
            hint={ROLE_DESCRIPTIONS[role]}
            checked={roles.includes(role)}
            onChange={(granted) => setToConfirm({ role, granted })}
          />
        ))}
        <FailureNotice failure={failure} />
      </Stack>
      {toConfirm && (
        <ConfirmDialog
          title={
            toConfirm.granted
              ? `Grant ${username} the role ${SITE_ROLE_LABELS[toConfirm.role]}?`
              : `Withdraw the role ${SITE_ROLE_LABELS[toConfirm.role]} from ${username}?`
          }
          confirmLabel={toConfirm.granted ? 'Grant Role' : 'Withdraw Role'}
          destructive={!toConfirm.granted}
          onConfirm={() => watch(SITE_ROLE_LABELS[toConfirm.role], setSiteRole({ username, ...toConfirm }))}
          onClose={() => setToConfirm(undefined)}
        >
          {isOwn && !toConfirm.granted
            ? 'This is your own account. You lose the role at once, and only a site admin can give it back.'
            : 'It takes effect at once, and they get a mail.'}
        </ConfirmDialog>
      )}
    </Panel>
  );
}
