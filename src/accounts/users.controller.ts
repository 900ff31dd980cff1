import { Controller, Get, Param } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Route, UserDto } from '../platform';
import { Users } from './users';

@ApiTags('Accounts')
@Controller('v1/users')
export class UsersController {
  constructor(private readonly users: Users) {}

  @Get(':idOrUsername')
  @Route({
    id: 'getUser',
    summary: "A user's profile",
    access: 'public',
    answer: UserDto,
    errors: { 404: ['user_not_found'] },
  })
  get(@Param('idOrUsername') idOrUsername: string): Promise<UserDto> {
    return this.users.get(idOrUsername);
  }
}
