import { Link, Text } from '@chakra-ui/react';
import { Fragment, type ReactElement } from 'react';
import { PLATFORM_LABELS, PLATFORMS } from '#model/sign-in/authentication.ts';
import { useSite } from '#shared/site/site.ts';

export function SecurIdDownloads(): ReactElement | null {
  const links = useSite().securIdDownloadLinks;
  const offered = PLATFORMS.filter((platform) => links[platform]);
  if (offered.length === 0) return null;
  return (
    <Text textStyle="sm" color="fg.muted">
      No authenticator yet? Download it for{' '}
      {offered.map((platform, index) => (
        <Fragment key={platform}>
          {index > 0 && ' or '}
          <Link href={links[platform]} target="_blank" rel="noopener" variant="underline" display="inline">
            {PLATFORM_LABELS[platform]}
          </Link>
        </Fragment>
      ))}
      .
    </Text>
  );
}
