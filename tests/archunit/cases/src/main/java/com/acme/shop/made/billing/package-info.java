@Subdomain(SubdomainType.CORE)
package com.acme.shop.made.billing;

import com.acme.shop.shared.ddd.Subdomain;
import com.acme.shop.shared.ddd.SubdomainType;
