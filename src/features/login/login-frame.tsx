import { Heading, Image } from '@chakra-ui/react';
import { type ReactElement, type ReactNode, use } from 'react';
import { assetUrl } from '#client/site.ts';
import { useSite } from '#shared/site/site.ts';
import { SiteNameContext, useDocumentTitle } from '#ui/document-title.ts';
import { Sheet } from '#ui/surface.tsx';

export function LoginFrame({ children }: { children: ReactNode }): ReactElement {
  const logo = useSite().login_logo_filename;
  useDocumentTitle();
  return (
    <>
      {logo && <Image src={assetUrl(logo)} alt="" w="full" h="16" fit="contain" mb="4" />}
      <Heading as="h1" size={{ base: '2xl', md: '3xl' }} textAlign="center" mb="6">
        {use(SiteNameContext)}
      </Heading>
      <Sheet>{children}</Sheet>
    </>
  );
}
