Name: APPLICATION_PACKAGE
Version: APPLICATION_VERSION
Release: APPLICATION_RELEASE
Summary: Desktop console for the operators of a compute federation
License: Apache-2.0
AutoReqProv: no
# By library, since the distributions name their packages differently.
Requires: libgtk-3.so.0()(64bit), libXtst.so.6()(64bit)
Recommends: wqy-microhei-fonts

%define _build_id_links none
%define _binary_payload w3T.xzdio
%global debug_package %{nil}
%global __os_install_post %{nil}

%description
It shows the participants, tenants, queues, tasks, model services and GPUs of
a compute federation in one window, or on a wall. It holds its own Java runtime.

%install
mkdir -p %{buildroot}/opt
cp -r %{_sourcedir}/opt/pcm-console %{buildroot}/opt

%files
/opt/pcm-console

%post
/opt/pcm-console/lib/set-up add

# In an upgrade this runs after the new version's set-up, and must leave its links.
%preun
[ "$1" != 0 ] || /opt/pcm-console/lib/set-up remove
