/** Where the workbench is, beside the portal, in the demo and in development. */
export const WORKBENCH_PAGE = '/src/workbench/index.html';

export const WORKBENCH_PAGES = [WORKBENCH_PAGE, '/src/workbench/screen.html'];
