export { Blocks, keptApartFrom } from './blocks';
export { refusingInvitations } from './invitation-filter';
export { Relationships } from './relationships';
export { SocialModule } from './social.module';
