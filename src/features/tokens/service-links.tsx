import { SimpleGrid, Stack, Text } from '@chakra-ui/react';
import { ExternalLink } from 'lucide-react';
import type { ReactElement } from 'react';
import { useFormState } from 'react-final-form';
import * as v from 'valibot';
import { supportedServices } from '#model/configuration.ts';
import { serviceLabel } from '#model/services/services.ts';
import { singleLine } from '#model/text-rules.ts';
import { validate } from '#model/validate.ts';
import { ContactLink } from '#shared/site/contact-link.tsx';
import { useSite } from '#shared/site/site.ts';
import { TextField, VERBATIM } from '#ui/forms/fields.tsx';
import { Form } from '#ui/forms/form.tsx';
import { TextLink } from '#ui/links.tsx';
import { Panel } from '#ui/panel.tsx';

/** The token pages of Atlassian's Data Center products, beneath each one's address. */
const TOKEN_PAGES = [
  { service: 'bitbucket', path: '/plugins/servlet/access-tokens/manage' },
  { service: 'confluence', path: '/plugins/personalaccesstokens/usertokens.action' },
  {
    service: 'jira',
    path: '/secure/ViewProfile.jspa?selectedTab=com.atlassian.pats.pats-plugin:jira-user-personal-access-tokens',
  },
] as const;

const KEY_RULE = 'A project key starts with a letter, and has only letters, digits and underscores.';
const projectSchema = v.object({
  key: v.pipe(singleLine, v.regex(/^[a-z]\w*$/i, KEY_RULE), v.toUpperCase()),
});

const projectPage = (base: string, key: string): string =>
  `${base}/plugins/servlet/access-tokens/projects/${key}/manage`;

function OutsideLink({ to, children }: { to: string; children: string }): ReactElement {
  return (
    <TextLink to={to} newTab standalone textStyle="sm" alignSelf="start">
      {children} <ExternalLink size={14} />
    </TextLink>
  );
}

function ProjectLink({ base }: { base: string }): ReactElement | null {
  const project = validate(projectSchema, useFormState({ subscription: { values: true } }).values);
  if (!project.valid) return null;
  const { key } = project.value;
  return <OutsideLink to={projectPage(base, key)}>{`Create a token for ${key}`}</OutsideLink>;
}

function ProjectTokens({ base }: { base: string }): ReactElement {
  return (
    <Form
      schema={projectSchema}
      onSubmit={({ key }) => window.open(projectPage(base, key), '_blank', 'noopener')}
    >
      <TextField
        name="key"
        label="Project Key"
        hint="A project's admins make its tokens in the project's settings."
        unmarked
        {...VERBATIM}
      />
      <ProjectLink base={base} />
    </Form>
  );
}

export function ServiceLinks(): ReactElement | null {
  const site = useSite();
  const pages = TOKEN_PAGES.filter(({ service }) => supportedServices(site).includes(service));
  if (pages.length === 0) return null;
  return (
    <SimpleGrid templateColumns="repeat(auto-fill, minmax(min(17rem, 100%), 1fr))" gap="4">
      {pages.map(({ service, path }) => {
        const label = serviceLabel(service, site);
        const base = site.service_urls[service]?.replace(/\/+$/, '');
        return (
          <Panel
            key={service}
            title={label}
            description={`${label} issues its own tokens, which act as you.`}
          >
            {base ? (
              <Stack gap="5">
                <OutsideLink to={base + path}>{`Create a ${label} token`}</OutsideLink>
                {service === 'bitbucket' && <ProjectTokens base={base} />}
              </Stack>
            ) : (
              <Text textStyle="sm">
                The portal does not know its address. Look in your {label} profile, or ask <ContactLink />.
              </Text>
            )}
          </Panel>
        );
      })}
    </SimpleGrid>
  );
}
