import { Stack, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { groupsApi } from '#client/groups.ts';
import { fullName } from '#model/accounts/person-fields.ts';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { Notice } from '#ui/notice.tsx';

/** Lists the members whom the DoD constraint would remove, before it is saved. */
export function DodPreview({ id }: { id: string }): ReactElement {
  const paging = usePaging('removed');
  const query = groupsApi.useListDodRemovalsQuery({ id, ...paging.query });
  const total = query.data?.total;
  return (
    <Stack gap="3" textStyle="sm">
      <Notice status="warning">
        Changing Membership Constraint to DoD PKI authentication may result in members being removed from this
        group.
      </Notice>
      {query.data?.an_admin_stays === false && (
        <Notice status="error">
          No admin would stay, so this cannot be saved. First make a member who uses a certificate an admin.
        </Notice>
      )}
      <PagedList
        query={query}
        paging={paging}
        empty={<Text>Every member uses a certificate, so no one would be removed.</Text>}
      >
        {(rows) => (
          <Text>
            <Text as="span" fontWeight="medium">
              {total === 1 ? '1 member' : `${total} members`} would be removed and told by mail:
            </Text>{' '}
            {rows.map((account) => `${fullName(account)} (${account.username})`).join(', ')}
          </Text>
        )}
      </PagedList>
    </Stack>
  );
}
