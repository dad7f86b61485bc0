import { Bot } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Group } from '#model/groups/groups.ts';
import { ServiceAccountList } from '#shared/accounts/service-account-list.tsx';
import { usePaging } from '#shared/reading/paged-list.tsx';
import { Empty } from '#ui/empty.tsx';
import { ButtonLink } from '#ui/links.tsx';
import { Section } from '#ui/section.tsx';

export function GroupServiceAccounts({ group: { id, permissions } }: { group: Group }): ReactElement {
  const paging = usePaging('service_accounts');
  const request = permissions.includes('SUBMIT_SERVICE_ACCOUNT_REQUEST') && (
    <ButtonLink to={`/request-service-account/${id}`} size="sm" variant="outline">
      <Bot /> request a service account
    </ButtonLink>
  );
  const empty = (
    <Empty icon={Bot} title="This group has no service account.">
      With one, a build or a script needs no person's name or token.
    </Empty>
  );
  return (
    <Section title="Service Accounts" actions={request}>
      <ServiceAccountList paging={paging} groupId={id} empty={empty} />
    </Section>
  );
}
