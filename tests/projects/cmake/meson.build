project('dot', 'c', default_options: ['c_std=c17', 'warning_level=3', 'werror=true'])
executable('main', 'main.c', 'dot.c', c_args: '-mneon-portable')
