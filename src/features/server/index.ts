export { assertNoMaintenance, maintenanceRefusal, maintenanceText } from './maintenance';
export { ServerModule } from './server.module';
