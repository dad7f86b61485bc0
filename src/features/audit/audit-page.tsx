import { Tabs } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router';
import { Page } from '#ui/page.tsx';
import { AuditRecords } from './audit-records.tsx';
import { PastAdmins } from './past-admins.tsx';

export function AuditPage(): ReactElement {
  const [parameters, setParameters] = useSearchParams();
  return (
    <Page
      title="Audit Log"
      description="Who did what to whom, and from where. Days in the filters are in UTC."
    >
      <Tabs.Root
        lazyMount
        unmountOnExit
        value={parameters.get('tab') === 'admins' ? 'admins' : 'records'}
        onValueChange={({ value }) => setParameters(value === 'admins' ? { tab: value } : {})}
      >
        <Tabs.List>
          <Tabs.Trigger value="records">Records</Tabs.Trigger>
          <Tabs.Trigger value="admins">Admins on a Day</Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="records">
          <AuditRecords />
        </Tabs.Content>
        <Tabs.Content value="admins">
          <PastAdmins />
        </Tabs.Content>
      </Tabs.Root>
    </Page>
  );
}
