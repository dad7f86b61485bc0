// A script of its own, which arrives long before the client's. So the theme is built while the rest downloads.
import { signInSystem } from '#app/theme/sign-in-theme.ts';

signInSystem();
