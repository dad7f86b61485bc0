import { Badge, Text } from '@chakra-ui/react';
import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Certificate, CertificateParty } from '#model/sign-in/certificate.ts';
import { useSite } from '#shared/site/site.ts';
import { formatDateTime } from '#ui/data/dates.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { Panel } from '#ui/panel.tsx';

function Party({ party }: { party: CertificateParty }): ReactElement {
  const { common_name, organization, organizational_unit, country } = party;
  return (
    <>
      <Text fontWeight="medium">{common_name}</Text>
      {[organizational_unit.join(', '), organization, country].filter(Boolean).join('\n')}
    </>
  );
}

/** The warning also appears for a second citizenship, and when the certificate states none. */
function Citizenship({ countries }: { countries: string }): ReactElement {
  if (countries === 'US') return <>US</>;
  return (
    <Badge as="mark" colorPalette="orange" size="md" whiteSpace="normal">
      <TriangleAlert size={14} aria-label="Warning" />
      {countries || 'Not stated in the certificate'}
    </Badge>
  );
}

interface CertificatePanelProps {
  title?: string;
  certificate: Certificate | null | undefined;
}

export function CertificatePanel({
  title = 'Certificate',
  certificate,
}: CertificatePanelProps): ReactElement | null {
  if (!useSite().certificate_support || !certificate) return null;
  return (
    <Panel title={title}>
      <Details>
        <Detail label="Issued to">
          <Party party={certificate.issued_to} />
        </Detail>
        <Detail label="Issued by">
          <Party party={certificate.issued_by} />
        </Detail>
        <Detail label="Valid from">{formatDateTime(certificate.valid_from)}</Detail>
        <Detail label="Valid until">{formatDateTime(certificate.valid_until)}</Detail>
        <Detail label="Country of citizenship">
          <Citizenship countries={certificate.country_of_citizenship} />
        </Detail>
        <Detail label="Serial number">{certificate.serial_number}</Detail>
        <Detail label="SHA-256 fingerprint" wide>
          <Text fontFamily="mono" textStyle="xs">
            {certificate.fingerprint}
          </Text>
        </Detail>
      </Details>
    </Panel>
  );
}
