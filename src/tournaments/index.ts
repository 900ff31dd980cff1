export { TournamentDto, TournamentRecordDto } from './dto/answers.dto';
export { TournamentData } from './personal-data';
export { tournamentAndMembers } from './rows';
export { TournamentsModule } from './tournaments.module';
