export { type Server, type ServerOptions, startServer } from './serve.js';
