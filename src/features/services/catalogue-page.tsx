import { Badge, Box, Flex, Text } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { servicesApi } from '#client/services.ts';
import type { AdministeredService } from '#model/services/single-sign-on.ts';
import { PagedList, SearchForm, usePaging } from '#shared/reading/paged-list.tsx';
import { ServiceIcon } from '#shared/services/service-icon.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { NoResults } from '#ui/empty.tsx';
import { ButtonLink, TextLink } from '#ui/links.tsx';
import { Page } from '#ui/page.tsx';
import { OfferBadge, servicePath, WHO_GETS_IT } from './service-wording.tsx';

const COLUMNS: Column<AdministeredService>[] = [
  {
    heading: 'Service',
    cell: ({ id, label, icon, is_offered }) => (
      <Flex gap="3" align="center">
        <ServiceIcon icon={icon} muted={!is_offered} small />
        <Box minW="0">
          <TextLink to={servicePath(id)} standalone>
            {label}
          </TextLink>
          <Text color="fg.muted" fontFamily="mono" textStyle="xs">
            {id}
          </Text>
        </Box>
      </Flex>
    ),
  },
  { heading: 'Who gets it', cell: ({ subscription }) => WHO_GETS_IT[subscription] },
  {
    heading: 'Levels',
    cell: ({ levels }) => levels.map(({ label }) => label).join(', ') || <Text color="fg.muted">None</Text>,
  },
  {
    heading: 'Single sign-on',
    cell: ({ client }) =>
      client ? (
        <Badge size="md" rounded="full">
          On
        </Badge>
      ) : (
        <Text color="fg.muted">Off</Text>
      ),
  },
  { heading: 'Status', cell: (service) => <OfferBadge service={service} /> },
];

export function CataloguePage(): ReactElement {
  const paging = usePaging();
  const query = servicesApi.useListServicesQuery(paging.query);
  const add = useSession().can('MANAGE_SERVICES') && (
    <ButtonLink to="/add-service" size="sm">
      <Plus /> Add Service
    </ButtonLink>
  );
  return (
    <Page
      title="Services"
      description="What members can subscribe to, groups can offer, and the portal can sign people in to."
      actions={add}
    >
      <SearchForm paging={paging} label="Search services" />
      <PagedList query={query} paging={paging} empty={<NoResults />}>
        {(rows) => <DataTable label="Services" columns={COLUMNS} rows={rows} />}
      </PagedList>
    </Page>
  );
}
