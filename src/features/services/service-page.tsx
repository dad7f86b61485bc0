import { Stack, Text } from '@chakra-ui/react';
import { ArchiveRestore, Pencil } from 'lucide-react';
import type { ReactElement } from 'react';
import { useParams } from 'react-router';
import { servicesApi } from '#client/services.ts';
import type { AdministeredService, ProviderValues } from '#model/services/single-sign-on.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { ServiceIcon } from '#shared/services/service-icon.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { ButtonLink, TextLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { TwoColumns } from '#ui/two-columns.tsx';
import { ClaimsPanel } from './claims-panel.tsx';
import { ProviderPanel } from './provider-panel.tsx';
import { CATALOGUE, OfferBadge, servicePath, WHO_GETS_IT } from './service-wording.tsx';
import { SignOnPanel } from './sign-on-panel.tsx';

function DetailsPanel({
  service: { id, icon, url, subscription, levels, is_offered },
}: {
  service: AdministeredService;
}): ReactElement {
  return (
    <Panel title="Details" actions={<ServiceIcon icon={icon} muted={!is_offered} small />}>
      <Details>
        <Detail label="ID">{id}</Detail>
        <Detail label="Address">
          {url && (
            <TextLink to={url} newTab>
              {url}
            </TextLink>
          )}
        </Detail>
        <Detail label="Who gets it">{WHO_GETS_IT[subscription]}</Detail>
        <Detail label="Levels, lowest first" wide>
          {levels.length === 0 ? (
            'None'
          ) : (
            <Stack as="ol" gap="1">
              {levels.map(({ suffix, label }) => (
                <li key={suffix}>
                  {label}{' '}
                  <Text as="span" color="fg.muted" fontFamily="mono" textStyle="xs">
                    {suffix}
                  </Text>
                </li>
              ))}
            </Stack>
          )}
        </Detail>
      </Details>
    </Panel>
  );
}

function ServiceView({
  service,
}: {
  service: AdministeredService & { provider: ProviderValues };
}): ReactElement {
  const { id, label, description, is_offered, is_left_out, client, provider } = service;
  const edit = useSession().can('MANAGE_SERVICES') && !is_left_out && (
    <ButtonLink to={`${servicePath(id)}/edit`} size="sm" variant="outline">
      {is_offered ? <Pencil /> : <ArchiveRestore />}
      {is_offered ? 'Edit Service' : 'Bring Back'}
    </ButtonLink>
  );
  return (
    <Page
      title={label}
      description={description}
      badge={<OfferBadge service={service} />}
      back={CATALOGUE}
      actions={edit}
    >
      {is_offered ? (
        <TwoColumns aside={<DetailsPanel service={service} />}>
          <SignOnPanel service={service} />
          {client && <ProviderPanel label={label} client={client} provider={provider} />}
          {client && <ClaimsPanel service={service} />}
        </TwoColumns>
      ) : (
        <>
          <Notice status="neutral">
            {is_left_out
              ? `The setting GATEHOUSE_SERVICES leaves out ${id}. Add it there to offer or edit this service.`
              : 'This service is retired, and no one has it. Its ID and suffixes stay reserved.'}
          </Notice>
          <DetailsPanel service={service} />
        </>
      )}
    </Page>
  );
}

export function ServicePage(): ReactElement {
  const { serviceId: id = '' } = useParams();
  const query = servicesApi.useGetServiceQuery({ id });
  return (
    <Loaded query={query} page={{ subject: 'service', back: CATALOGUE }}>
      {(service) => <ServiceView key={service.id} service={service} />}
    </Loaded>
  );
}
