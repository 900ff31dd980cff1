export { TournamentDto, TournamentRecordDto } from './dto/answers.dto';
export { TournamentData } from './personal-data';
export { membersOf, tournamentById } from './rows';
export { TournamentsModule } from './tournaments.module';
