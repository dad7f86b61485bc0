import { Flex, Heading, Stack, Tabs, Text } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import type { LoginChoices } from '#machines/login.ts';
import { ButtonLink, TextLink } from '#ui/links.tsx';

function NewUser(): ReactElement {
  return (
    <Stack gap="3">
      <Text textStyle="sm" color="fg.muted" mb="2">
        One account opens all of this site's developer services. Staff review each request, and you hear back
        by email.
      </Text>
      <ButtonLink to="/request-account">Request an account</ButtonLink>
      <ButtonLink to="/check-account-request-status" variant="outline">
        Check your request's status
      </ButtonLink>
    </Stack>
  );
}

interface SignInPanelProps {
  userType: LoginChoices['userType'];
  onChoose?: (userType: LoginChoices['userType']) => void;
  /** What a returning user sees. */
  children: ReactNode;
}

export function SignInPanel({ userType, onChoose, children }: SignInPanelProps): ReactElement {
  return (
    <Stack gap="4">
      <Flex justify="space-between" align="baseline" gap="4">
        <Heading as="h2" size="lg">
          Please Sign In
        </Heading>
        <TextLink to="/login-help.html" newTab standalone textStyle="sm">
          Login Help
        </TextLink>
      </Flex>
      <Tabs.Root
        fitted
        lazyMount
        unmountOnExit
        value={userType}
        onValueChange={({ value }) => onChoose?.(value === 'new' ? 'new' : 'returning')}
      >
        <Tabs.List>
          <Tabs.Trigger value="new" px="1">
            New Users
          </Tabs.Trigger>
          <Tabs.Trigger value="returning" px="1">
            Returning Users
          </Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="new" pt="5">
          <NewUser />
        </Tabs.Content>
        <Tabs.Content value="returning" pt="5">
          {children}
        </Tabs.Content>
      </Tabs.Root>
    </Stack>
  );
}
