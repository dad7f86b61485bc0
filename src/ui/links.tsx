import { Button, type ButtonProps, Link, type LinkProps } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { Link as RouterLink } from 'react-router';

interface TextLinkProps extends LinkProps {
  to: string;
  /** Not within a sentence, so it needs no underline to be told from the text around it. */
  standalone?: boolean;
  newTab?: boolean;
}

export function TextLink({ to, standalone, newTab, children, ...props }: TextLinkProps): ReactElement {
  return (
    <Link
      asChild
      {...(standalone
        ? { fontWeight: 'medium' }
        : { variant: 'underline', textDecorationColor: 'currentColor', display: 'inline' })}
      {...props}
    >
      <RouterLink to={to} {...(newTab && { target: '_blank', rel: 'noopener' })}>
        {children}
      </RouterLink>
    </Link>
  );
}

export function ButtonLink({ to, children, ...props }: ButtonProps & { to: string }): ReactElement {
  return (
    <Button asChild {...props}>
      <RouterLink to={to}>{children}</RouterLink>
    </Button>
  );
}
