import { Button, Flex } from '@chakra-ui/react';
import { CalendarCheck, KeyRound, Pencil, Plus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { SITE_ROLE_LABELS } from '#model/accounts/permissions.ts';
import {
  SERVICE_ACCOUNTS_PAGE,
  type ServiceAccountDetail,
  serviceAccountPath,
} from '#model/accounts/service-accounts.ts';
import type { Membership } from '#model/groups/memberships.ts';
import { AccountLink } from '#shared/accounts/account-link.tsx';
import { BotBadge } from '#shared/accounts/bot-badge.tsx';
import { WithServiceAccount } from '#shared/accounts/with-service-account.tsx';
import { GroupsPanel } from '#shared/groups/groups-panel.tsx';
import { SubscriptionsPanel } from '#shared/services/subscriptions-panel.tsx';
import { ApiKeysPanel } from '#shared/sign-in/api-keys-panel.tsx';
import { ApiKeys } from '#shared/sign-in/api-keys.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { StatusBadge } from '#shared/status-badge.tsx';
import type { Column } from '#ui/data/data-table.tsx';
import { formatDateTime } from '#ui/data/dates.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { ButtonLink, TextLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { OWNER_DIALOGS } from './owner-dialogs.tsx';

interface AccountProps {
  account: ServiceAccountDetail;
}

/** `open` is undefined for someone who may only look. */
type ManagedProps = AccountProps & { open: ((dialog: keyof typeof OWNER_DIALOGS) => void) | undefined };

function Standing({
  account: { status, is_renewal_due, unlock_obstacle },
}: AccountProps): ReactElement | null {
  if (status === 'closed') return <Notice status="neutral">This service account is closed.</Notice>;
  if (status === 'locked')
    return (
      <Notice status="warning">
        {`It is locked, so its keys, tokens and passwords do not work. ${unlock_obstacle ?? 'Staff can unlock it.'}`}
      </Notice>
    );
  if (!is_renewal_due) return null;
  return (
    <Notice status="warning">
      Its renewal is due. Its keys and tokens work again once an owner renews it.
    </Notice>
  );
}

function DetailsPanel({ account, open }: ManagedProps): ReactElement {
  const { username, user_group, owners, roles, status } = account;
  const actions = open && (
    <Flex gap="2" wrap="wrap">
      <Button size="sm" variant="outline" onClick={() => open('edit')}>
        <Pencil /> Edit
      </Button>
      <Button size="sm" variant="outline" onClick={() => open('renew')}>
        <CalendarCheck /> Renew
      </Button>
      <Button size="sm" variant="outline" colorPalette="red" onClick={() => open('close')}>
        Close Account
      </Button>
    </Flex>
  );
  return (
    <Panel title="Details" actions={actions}>
      <Details>
        <Detail label="Username">
          <AccountLink username={username} />
        </Detail>
        <Detail label="Belongs to">{user_group ?? 'The site'}</Detail>
        <Detail label="Its mail goes to">{owners.join(', ') || 'No one'}</Detail>
        {user_group === null && (
          <Detail label="Site role">
            {roles.map((role) => SITE_ROLE_LABELS[role]).join(', ') || 'None'}
          </Detail>
        )}
        <Detail label="Created">{formatDateTime(account.created)}</Detail>
        {status !== 'closed' && <Detail label="Renewal due">{formatDateTime(account.renewal_due)}</Detail>}
        <Detail label="Purpose" wide>
          {account.reason}
        </Detail>
      </Details>
    </Panel>
  );
}

const CHANGE_COLUMN: Column<Membership> = {
  heading: 'Change',
  isAction: true,
  cell: ({ user_group: id, username }) => (
    <TextLink
      to={`${serviceAccountPath(username)}/groups/${id}`}
      aria-label={`Change the membership of ${id}`}
      standalone
    >
      Change
    </TextLink>
  ),
};

function AccessPanels({ account: { username, status }, open }: ManagedProps): ReactElement {
  const { can } = useSession();
  const groupActions = (
    <Flex gap="4" align="center" wrap="wrap">
      <TextLink to={`${serviceAccountPath(username)}/access`} standalone textStyle="sm">
        Why does it have access?
      </TextLink>
      {open && (
        <Button size="sm" variant="outline" onClick={() => open('join')}>
          <Plus /> Add to a Group
        </Button>
      )}
    </Flex>
  );
  return (
    <>
      {open && status === 'active' ? (
        <ApiKeys
          username={username}
          description="For this portal's own API. A key works only while the owner who made it is still an owner."
        />
      ) : (
        <ApiKeysPanel username={username} />
      )}
      <GroupsPanel username={username} actions={groupActions} action={open && CHANGE_COLUMN} />
      <SubscriptionsPanel username={username} readOnly={!open && !can('EDIT_SUBSCRIPTIONS')} />
    </>
  );
}

function ServiceAccountView({ account }: AccountProps): ReactElement {
  const { username, name, status, user_group, is_owner } = account;
  const [dialog, setDialog] = useState<keyof typeof OWNER_DIALOGS>();
  const open = is_owner && status !== 'closed' ? setDialog : undefined;
  const OwnerDialog = dialog && OWNER_DIALOGS[dialog];
  const back =
    useSession().can('VIEW_ACCOUNT') || user_group === null
      ? { to: SERVICE_ACCOUNTS_PAGE, label: 'Service Accounts' }
      : { to: `/group-administration/${user_group}`, label: user_group };
  return (
    <Page
      title={name}
      badge={
        <>
          <BotBadge />
          <StatusBadge status={status} />
        </>
      }
      back={back}
      actions={
        open && (
          <ButtonLink to={`${serviceAccountPath(username)}/tokens`} size="sm" variant="outline">
            <KeyRound /> Tokens for Services
          </ButtonLink>
        )
      }
    >
      <Standing account={account} />
      <DetailsPanel account={account} open={open} />
      {status !== 'closed' && <AccessPanels account={account} open={open} />}
      {OwnerDialog && <OwnerDialog account={account} onClose={() => setDialog(undefined)} />}
    </Page>
  );
}

export function ServiceAccountPage(): ReactElement {
  return (
    <WithServiceAccount>
      {(account) => <ServiceAccountView key={account.id} account={account} />}
    </WithServiceAccount>
  );
}
