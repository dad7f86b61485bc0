import { Fragment, type ReactElement } from 'react';
import { groupsApi } from '#client/groups.ts';
import type { Service } from '#model/services/services.ts';
import { ContactLink } from '#shared/site/contact-link.tsx';
import { TextLink } from '#ui/links.tsx';

const MOST_NAMED = 5;

/** Says how to get a service that only a group gives. */
export function GroupsOffering({ service, newTab }: { service: Service; newTab?: boolean }): ReactElement {
  const { data } = groupsApi.useListGroupsQuery(
    { show: 'joinable', service, max_results: MOST_NAMED },
    { refetchOnFocus: true },
  );
  if (!data) return <>It comes with the membership of a group.</>;
  if (data.rows.length === 0) {
    return (
      <>
        It comes with the membership of a group, and none that you can join offers it. Ask <ContactLink />.
      </>
    );
  }
  return (
    <>
      To get it, join a group that offers it:{' '}
      {data.rows.map(({ id, name, has_pending_request }, index) => (
        <Fragment key={id}>
          {index > 0 && ', '}
          <TextLink to={has_pending_request ? '/my-requests' : `/request-membership/${id}`} newTab={newTab}>
            {name}
          </TextLink>
          {has_pending_request && ' (request pending)'}
        </Fragment>
      ))}
      {data.has_more_results && ' and others'}.
    </>
  );
}
