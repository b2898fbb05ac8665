project('dot', 'c', default_options: ['c_std=c17', 'warning_level=3', 'werror=true', 'b_lto=true'])
executable('main', 'main.c', 'dot.c', c_args: '-mneon-portable', c_pch: 'pch/common.h')
